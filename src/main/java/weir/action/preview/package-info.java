/** Reads and freezes the rows that an action would change, and foresees what would come of it. */
package weir.action.preview;
