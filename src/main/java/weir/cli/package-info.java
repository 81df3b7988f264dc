/** The command line. */
package weir.cli;
