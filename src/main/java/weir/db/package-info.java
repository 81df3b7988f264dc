/** Connections to PostgreSQL, the short transactions that all work runs in, and the messages for their failures. */
package weir.db;
