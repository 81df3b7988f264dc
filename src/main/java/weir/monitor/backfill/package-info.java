/** Reconstructs the time before polling began from the table's timestamps. */
package weir.monitor.backfill;
