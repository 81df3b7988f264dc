package weir.ui.action;

import atlantafx.base.theme.Styles;
import javafx.scene.Node;
import javafx.scene.control.Alert;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.util.Subscription;
import org.kordamp.ikonli.feather.Feather;
import weir.connect.Profile;
import weir.ui.kit.Context;
import weir.ui.kit.Parts;

/** Says in the header whether the connection is read-only, and lets a person change that. */
public final class ActionsSwitch {
    private final Context context;
    private final ActionDesk desk;
    private final Button button;
    private final Subscription shown;

    public ActionsSwitch(Context context) {
        this.context = context;
        desk = ActionDesk.of(context);
        button = Parts.button("", this::toggle, Styles.SMALL, Styles.BUTTON_OUTLINED);
        button.setId("actions-switch");
        shown = context.profile()
                .subscribe(this::show)
                .and(desk.hindrance().subscribe(_ -> show(context.profile().getValue())));
    }

    public Node node() {
        return button;
    }

    public void close() {
        shown.unsubscribe();
        desk.close();
    }

    private void show(Profile profile) {
        String hindrance = desk.hindrance().getValue();
        boolean on = profile.actions();
        button.setText(!on ? "Read-only" : hindrance.isEmpty() ? "Actions on" : "Cannot act");
        button.setGraphic(Parts.icon(!on ? Feather.LOCK : hindrance.isEmpty() ? Feather.UNLOCK : Feather.SLASH));
        button.getStyleClass().removeAll(Styles.ACCENT, Styles.DANGER);
        if (on) {
            button.getStyleClass().add(profile.production() ? Styles.DANGER : Styles.ACCENT);
        }
        String state = hindrance.isEmpty() ? "Jobs can be retried, requeued and cancelled." : hindrance;
        button.setTooltip(Parts.tooltip(
                on
                        ? state + "\nClick to make the connection read-only."
                        : "Weir changes nothing on this connection. Click to enable actions."));
    }

    private void toggle() {
        Profile profile = context.profile().getValue();
        if (profile.actions()) {
            context.profile().setActions(false);
            return;
        }
        ButtonType enable = new ButtonType("Enable actions", ButtonBar.ButtonData.OK_DONE);
        Alert question = new Alert(Alert.AlertType.NONE, "", enable, ButtonType.CANCEL);
        question.initOwner(button.getScene().getWindow());
        question.setTitle("Enable actions");
        question.setHeaderText(
                "Enable actions on " + profile.name() + (profile.production() ? ", which is production?" : "?"));
        question.setContentText("You will be able to retry, requeue and cancel jobs in "
                + context.attachment().queue().name()
                + ". Each action shows a preview, asks for a reason and is journalled. "
                + (context.profile().isSaved()
                        ? "The choice is saved with the connection."
                        : "The choice lasts until this connection closes."));
        question.resultProperty().subscribe(answer -> {
            if (enable.equals(answer)) {
                context.profile().setActions(true);
            }
        });
        question.show();
    }
}
