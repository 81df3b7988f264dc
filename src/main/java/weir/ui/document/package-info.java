/** One job with its document and pages, shown within the Jobs tab. */
package weir.ui.document;
