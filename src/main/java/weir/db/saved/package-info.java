/** Saved connections, and where their passwords are kept. */
package weir.db.saved;
