/** The header's alert bell, and the dialog for alert rules. */
package weir.ui.alert;
