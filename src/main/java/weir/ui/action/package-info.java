/** The buttons and dialogs that preview, confirm and run actions. */
package weir.ui.action;
