/** Finds bursts in history, and works out how many workers they need. */
package weir.capacity;
