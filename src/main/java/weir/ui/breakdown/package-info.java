/** The jobs by named queue, kind, tenant or worker, live. */
package weir.ui.breakdown;
