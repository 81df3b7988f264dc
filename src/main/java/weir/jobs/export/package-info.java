/** Jobs as CSV, JSON and clipboard text. */
package weir.jobs.export;
