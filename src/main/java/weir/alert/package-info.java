/** Raises alerts from snapshots, logs them, and posts them to a webhook. */
package weir.alert;
