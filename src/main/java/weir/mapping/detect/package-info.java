/** Proposes a mapping for a table that no preset fits, and decides whether it may be written. */
package weir.mapping.detect;
