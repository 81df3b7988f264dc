/** Raises alerts from snapshots, logs them, and sends them along routes to Slack, PagerDuty and webhooks. */
package weir.alert;
