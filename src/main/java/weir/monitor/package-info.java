/** Polls a queue, and publishes a snapshot each second. */
package weir.monitor;
