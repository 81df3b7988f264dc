/** What PostgreSQL's catalog says of tables. */
package weir.db.catalog;
