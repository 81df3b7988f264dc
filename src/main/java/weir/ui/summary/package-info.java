/** The summary of all open queues. */
package weir.ui.summary;
