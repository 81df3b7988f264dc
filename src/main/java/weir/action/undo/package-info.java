/** Decides which of an action's changes can be taken back. */
package weir.action.undo;
