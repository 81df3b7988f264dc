/** The Capacity tab: how many workers the queue needs. */
package weir.ui.capacity;
