/** Groups failed jobs by their error. */
package weir.jobs.failures;
