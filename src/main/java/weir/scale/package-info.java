/** Ranges, units and round ticks, for the window's charts and the report's. */
package weir.scale;
