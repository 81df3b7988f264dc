/** {@code weir:} links, which show a colleague a job or a list. */
package weir.jobs.link;
