/** The Overview tab, and its full-screen form for a wall. */
package weir.ui.overview;
