/** Follows the unfinished jobs from one poll to the next. */
package weir.monitor.tracking;
