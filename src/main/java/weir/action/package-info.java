/** Retry, requeue, cancel and undo: a preview first, and then exactly its rows. */
package weir.action;
