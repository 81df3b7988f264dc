package weir.ui.action;

import javafx.scene.control.Alert;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.TextArea;
import javafx.scene.layout.VBox;
import javafx.stage.Window;
import weir.action.LibraryCommands.Command;
import weir.action.rules.ActionTarget;
import weir.action.rules.ActionType;
import weir.scan.Progress;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

/** Shows the library's own command for an action that Weir does not take, ready to copy. */
record CommandDialog(QueueContext context, Window owner, ActionType type) {
    private static final int WIDTH = 680;

    void open(ActionTarget target) {
        context.inBackground(
                () -> context.service().libraryCommands().write(type, target, Progress.NONE),
                this::show,
                context.notices().errorTitled(type.title() + " is not possible"));
    }

    private void show(Command command) {
        String text = command.text();
        if (text == null) {
            context.notices().refusal(type.title() + " is not possible", command.instruction());
            return;
        }
        TextArea code = Nodes.code(text, "The command");
        code.setId("library-command");
        code.setWrapText(true);
        code.setPrefRowCount(Math.clamp(text.length() / 70 + 2, 3, 12));
        VBox content = new VBox(
                10,
                Nodes.paragraph(command.whyNotWeir(), "muted"),
                Nodes.paragraph(command.instruction()),
                Nodes.growing(code));
        content.setPrefWidth(WIDTH);

        ButtonType copy = new ButtonType("Copy the command", ButtonBar.ButtonData.OK_DONE);
        Alert dialog = new Alert(Alert.AlertType.NONE, "", copy, ButtonType.CLOSE);
        dialog.initOwner(owner);
        dialog.setTitle(type.title());
        dialog.setHeaderText(type.title() + " with the library's own command");
        dialog.setResizable(true);
        dialog.getDialogPane().setContent(content);
        dialog.resultProperty().subscribe(answer -> {
            if (copy.equals(answer)) {
                Nodes.copy(text);
                context.notices().success("The command was copied", "No job changes until you run it.");
            }
        });
        dialog.show();
        dialog.getDialogPane().lookupButton(copy).requestFocus();
    }
}
