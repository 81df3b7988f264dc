/** One document, with its jobs, pages and column values. */
package weir.jobs.document;
