/** An embedded PostgreSQL with simulated customers and workers. */
package weir.demo;
