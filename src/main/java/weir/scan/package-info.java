/** Reads large tables in short steps, within a budget of database time. */
package weir.scan;
