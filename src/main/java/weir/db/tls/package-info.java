/** Certificates and client keys, checked by libpq's rules. */
package weir.db.tls;
