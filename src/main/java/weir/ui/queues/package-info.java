/** The header's choice of one named queue. */
package weir.ui.queues;
