/** The jobs by named queue, kind, tenant or worker, live or over a recorded range. */
package weir.ui.breakdown;
