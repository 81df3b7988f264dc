/** Reads a bounded sample of a table's rows and values. */
package weir.mapping.detect.sample;
