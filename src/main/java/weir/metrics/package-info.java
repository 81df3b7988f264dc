/** Serves the snapshots that a recorder already has to Prometheus. It asks the database nothing. */
package weir.metrics;
