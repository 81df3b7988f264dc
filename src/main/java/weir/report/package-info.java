/** Words and draws a capacity review, for the window, HTML and CSV. */
package weir.report;
