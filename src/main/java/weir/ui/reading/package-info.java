/** Cancellable reads with their progress, and tables whose rows update in place. */
package weir.ui.reading;
