/** The wizard that maps a table which Weir does not recognise. */
package weir.ui.wizard;
