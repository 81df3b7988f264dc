/** Weir's folders, and the JSON and SQLite files that it keeps there. */
package weir.store;
