/** Saves charts and reports to files. */
package weir.ui.export;
