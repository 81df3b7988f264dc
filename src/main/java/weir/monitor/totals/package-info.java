/** Keeps the count of every state, finished jobs included, without reading them all at each poll. */
package weir.monitor.totals;
