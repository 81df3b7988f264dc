/** The record of every action, on this computer and in the shared audit table. */
package weir.action.journal;
