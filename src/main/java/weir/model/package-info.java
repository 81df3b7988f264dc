/** The vocabulary that every package shares: states, counts, snapshots, identity, capabilities and dimensions. It does no I/O. */
package weir.model;
