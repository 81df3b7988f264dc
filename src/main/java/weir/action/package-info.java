/** The entry point for actions and their undo: a preview first, and then exactly its rows. */
package weir.action;
