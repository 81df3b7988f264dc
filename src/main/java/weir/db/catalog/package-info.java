/** What PostgreSQL's catalog says of tables, columns and indexes. {@link weir.db.catalog.Catalog} reads it. */
package weir.db.catalog;
