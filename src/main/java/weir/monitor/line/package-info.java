/** Where each waiting job stands in line, and when it should start and finish. It costs the database nothing. */
package weir.monitor.line;
