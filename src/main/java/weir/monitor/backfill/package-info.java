/** Reconstructs the time before the watch began from the table's timestamps. */
package weir.monitor.backfill;
