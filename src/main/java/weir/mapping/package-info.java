/** Connects to a database, and finds the queue in it. */
package weir.mapping;
