/** The header's search for jobs and documents. */
package weir.ui.search;
