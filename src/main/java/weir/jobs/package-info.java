/** A job as it is shown, and the filters that choose jobs. */
package weir.jobs;
