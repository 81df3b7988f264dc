package weir.ui.audit;

import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.TextArea;
import javafx.scene.layout.VBox;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

/** Shows the SQL that adds the shared audit table. Weir never runs it. */
final class InstallScriptDialog {
    private InstallScriptDialog() {}

    static void show(QueueContext context, Node near) {
        String sql = context.audit().installScript();
        TextArea script = Nodes.code(sql, "The SQL that adds the table");
        script.setPrefRowCount(18);
        VBox content = new VBox(
                10,
                Nodes.paragraph("Have the database's owner run this, and repeat the GRANT for each role that acts."
                        + " From then on every action's record commits with its change, and everyone who uses Weir on "
                        + context.description().name()
                        + " sees it here. Weir does not run the script itself."),
                script);
        content.setPrefWidth(740);
        ButtonType copy = new ButtonType("Copy", ButtonBar.ButtonData.OK_DONE);
        Dialog<ButtonType> dialog =
                Nodes.dialog(near.getScene().getWindow(), "Shared audit table", content, copy, ButtonType.CLOSE);
        dialog.getDialogPane().lookupButton(copy).addEventHandler(ActionEvent.ACTION, _ -> Nodes.copy(sql));
        dialog.show();
    }
}
