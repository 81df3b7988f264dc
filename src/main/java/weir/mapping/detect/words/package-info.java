/** The words that people use for queues, their columns and their states. */
package weir.mapping.detect.words;
