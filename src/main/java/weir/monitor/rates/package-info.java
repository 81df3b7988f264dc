/** Tells which moves a change to a job amounts to, and turns moves into rates. */
package weir.monitor.rates;
