/** Turns readings into the verdict. */
package weir.monitor.findings;
