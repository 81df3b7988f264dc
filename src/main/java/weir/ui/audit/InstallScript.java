package weir.ui.audit;

import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.TextArea;
import javafx.scene.layout.VBox;
import weir.ui.action.ActionDesk;
import weir.ui.kit.Context;
import weir.ui.kit.Parts;

/** Shows the SQL that adds the shared audit table. Weir never runs it. */
final class InstallScript {
    private InstallScript() {}

    static void show(Context context, ActionDesk desk, Node near) {
        String sql = desk.audit().installScript();
        TextArea script = Parts.code(sql, "The SQL that adds the table");
        script.setPrefRowCount(18);
        VBox content = new VBox(
                10,
                Parts.paragraph("Have the database's owner run this, and repeat the GRANT for each role that acts."
                        + " From then on every action's record commits with its change, and everyone who uses Weir on "
                        + context.attachment().queue().name() + " sees it here. Weir does not run the script itself."),
                script);
        content.setPrefWidth(740);
        ButtonType copy = new ButtonType("Copy", ButtonBar.ButtonData.OK_DONE);
        Dialog<ButtonType> dialog = new Dialog<>();
        dialog.initOwner(near.getScene().getWindow());
        dialog.setTitle("Shared audit table");
        dialog.getDialogPane().setContent(content);
        dialog.getDialogPane().getButtonTypes().setAll(copy, ButtonType.CLOSE);
        dialog.getDialogPane().lookupButton(copy).addEventHandler(ActionEvent.ACTION, _ -> Parts.copy(sql));
        dialog.show();
    }
}
