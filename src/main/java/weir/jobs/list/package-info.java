/** Reads sorted lists of jobs, a page at a time. */
package weir.jobs.list;
