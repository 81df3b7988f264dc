/** Which indexes a queue has, and which it lacks. */
package weir.mapping.index;
