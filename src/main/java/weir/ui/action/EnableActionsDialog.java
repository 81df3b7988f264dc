package weir.ui.action;

import java.util.function.Consumer;
import javafx.scene.control.Alert;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.TextArea;
import javafx.scene.layout.VBox;
import javafx.stage.Window;
import weir.db.saved.Profile;
import weir.service.QueueActions;
import weir.ui.kit.ErrorMessage;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

/**
 * Asks whether to enable actions, with the SQL that they would run. For a mapping file, agreeing also trusts that
 * file's SQL.
 */
record EnableActionsDialog(QueueContext context, String actionSql, boolean untrusted) {

    private static final int WIDTH = 780;

    static void ask(QueueContext context, Window owner) {
        QueueActions actions = context.service().actions();
        context.inBackground(
                () -> new EnableActionsDialog(context, actions.sql(), actions.awaitsTrust()),
                dialog -> dialog.show(owner),
                context.notices().errorTitled("Actions cannot be enabled"));
    }

    private void show(Window owner) {
        Profile profile = context.profile().getValue();
        ButtonType enable =
                new ButtonType(untrusted ? "Trust and enable actions" : "Enable actions", ButtonBar.ButtonData.OK_DONE);
        Alert question = new Alert(Alert.AlertType.NONE, "", enable, ButtonType.CANCEL);
        question.initOwner(owner);
        question.setTitle("Enable actions");
        question.setHeaderText(
                "Enable actions on " + profile.name() + (profile.production() ? ", which is production?" : "?"));
        question.setResizable(true);
        question.getDialogPane().setContent(content(profile));

        // Enter must not trust a mapping file by accident, so then no button is the default.
        ((Button) question.getDialogPane().lookupButton(enable)).setDefaultButton(!untrusted);
        question.resultProperty().subscribe(answer -> {
            if (enable.equals(answer)) {
                enable();
            }
        });
        question.show();
        question.getDialogPane()
                .lookupButton(untrusted ? ButtonType.CANCEL : enable)
                .requestFocus();
    }

    private VBox content(Profile profile) {
        TextArea sql = Nodes.code(actionSql, "The SQL of each action");
        sql.setId("action-sql");
        sql.setPrefRowCount(untrusted ? 17 : 12);

        VBox content = new VBox(
                10,
                Nodes.paragraph("You will be able to change jobs in "
                        + context.description().name()
                        + ". Each action shows a preview, asks for a reason and is journalled. "
                        + (context.profile().isSaved()
                                ? "The choice is saved with the connection."
                                : "The choice lasts until this connection closes.")));
        if (untrusted) {
            String warning = "This SQL comes from " + profile.mapping() + ", and will run with your role's rights."
                    + " Read it first. If the file changes, the queue is read-only again.";
            content.getChildren().addAll(Nodes.paragraph(warning, "warn"), Nodes.growing(sql));
        } else {
            // Weir's own SQL needs no review, and would only daunt most who come here.
            content.getChildren().add(Nodes.link("Show the SQL that actions run", () -> {
                content.getChildren().set(1, sql);
                sql.requestFocus();
                content.getScene().getWindow().sizeToScene();
            }));
        }
        content.setPrefWidth(WIDTH);
        return content;
    }

    private void enable() {
        if (!untrusted) {
            context.profile().setActions(true);
            return;
        }
        Runnable trusted = () -> {
            context.profile().setActions(true);
            context.actions().check();
        };
        Consumer<ErrorMessage> failed = context.notices().errorTitled("The mapping was not trusted");
        context.background().execute(context.service().actions()::trustMapping, trusted, failed);
    }
}
