/** Counts the rows that are not followed one by one, and notices when they change. */
package weir.monitor.totals;
