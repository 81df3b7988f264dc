package weir.ui.action;

import atlantafx.base.theme.Styles;
import java.util.Objects;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.util.Subscription;
import org.controlsfx.control.action.Action;
import org.kordamp.ikonli.feather.Feather;
import weir.mapping.QueueConnection;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

/** Says in the header whether the connection is read-only, and lets a person change that. */
public final class ActionsSwitch {
    private final QueueContext context;
    private final Runnable editMapping;
    private final ActionCoordinator desk;
    private final Button button;
    private final Subscription shown;

    public ActionsSwitch(QueueContext context, Runnable editMapping) {
        this.editMapping = editMapping;
        this.context = context;
        desk = ActionCoordinator.of(context);
        button = Nodes.button("", this::toggle, Styles.SMALL, Styles.BUTTON_OUTLINED);
        button.setId("actions-switch");
        shown = context.profile()
                .subscribe(_ -> show())
                .and(desk.hindrance().subscribe(_ -> show()))
                .and(desk.awaitsTrust().subscribe(_ -> show()));
    }

    public Node node() {
        return button;
    }

    public void close() {
        shown.unsubscribe();
        desk.close();
    }

    private void show() {
        String hindrance = desk.hindrance().getValue();
        boolean on = isOn();
        String refusal = desk.refusal();
        button.setText(!on ? "Read-only" : hindrance.isEmpty() ? "Actions on" : "Cannot act");
        button.setGraphic(Nodes.icon(!on ? Feather.LOCK : hindrance.isEmpty() ? Feather.UNLOCK : Feather.SLASH));
        button.getStyleClass().removeAll(Styles.ACCENT, Styles.DANGER);
        if (on) {
            button.getStyleClass().add(context.profile().getValue().production() ? Styles.DANGER : Styles.ACCENT);
        }
        String state = hindrance.isEmpty() ? "Jobs can be retried, requeued and cancelled." : hindrance;
        Hint.set(
                button,
                on
                        ? state + "\nClick to make the connection read-only."
                        : Objects.requireNonNullElse(
                                refusal, "Weir changes nothing on this connection. Click to enable actions."));
    }

    private boolean isOn() {
        return context.profile().getValue().actions()
                && desk.refusal() == null
                && !desk.awaitsTrust().getValue();
    }

    private void toggle() {
        String refusal = desk.refusal();
        if (refusal != null) {
            Action copy = new Action("Copy", _ -> Nodes.copy(refusal));
            Action[] buttons = context.connection().origin() == QueueConnection.Origin.PRESET
                    ? new Action[] {copy}
                    : new Action[] {copy, new Action("Edit the mapping…", _ -> editMapping.run())};
            context.notices().refusal("This queue is read-only", refusal, buttons);
        } else if (isOn()) {
            context.profile().setActions(false);
        } else {
            EnableActionsDialog.ask(context, desk, button.getScene().getWindow());
        }
    }
}
