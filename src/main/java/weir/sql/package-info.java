/** Statements kept in {@code .sql} files, and their named parameters. */
package weir.sql;
