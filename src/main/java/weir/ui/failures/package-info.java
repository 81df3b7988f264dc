/** The Failures tab: failed jobs, grouped by error. */
package weir.ui.failures;
