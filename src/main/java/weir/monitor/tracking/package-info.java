/** The jobs that Weir follows one by one, and the statements that find what became of them. */
package weir.monitor.tracking;
