/** Connections to PostgreSQL, the short transactions that all work runs in, and the wording of their failures. */
package weir.db;
