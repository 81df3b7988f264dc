/** Connection strings, service files and password files, read by libpq's rules. */
package weir.db.libpq;
