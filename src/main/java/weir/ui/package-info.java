/** The window. Each screen has a package of its own. */
package weir.ui;
