/** The text, charts and exports of a capacity review, shared by the window and the command line. */
package weir.report;
