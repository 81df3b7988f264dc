/** Fits a mapping to real tables. Other packages get all SQL that names a column from here. */
package weir.mapping.resolve;
