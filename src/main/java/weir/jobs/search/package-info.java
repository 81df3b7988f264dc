/** Finds the jobs that a typed or pasted text names. */
package weir.jobs.search;
