/** The Audit tab: the actions taken, and their undo. */
package weir.ui.audit;
