package weir.ui.action;

import atlantafx.base.theme.Styles;
import java.util.Objects;
import javafx.scene.control.Button;
import org.controlsfx.control.action.Action;
import org.kordamp.ikonli.feather.Feather;
import weir.ui.kit.ActionCoordinator;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

/** The header's button that says whether the connection is read-only, and lets a person change that. */
public final class ActionsSwitch extends Button {
    private final QueueContext context;
    private final Runnable editMapping;

    public ActionsSwitch(QueueContext context, Runnable editMapping) {
        this.context = context;
        this.editMapping = editMapping;
        setId("actions-switch");
        getStyleClass().addAll(Styles.SMALL, Styles.BUTTON_OUTLINED);
        setMinWidth(USE_PREF_SIZE);
        setOnAction(_ -> toggle());
        context.profile().subscribe(_ -> refresh());
        context.actions().whyUnavailable().subscribe(_ -> refresh());
        context.actions().awaitsTrust().subscribe(_ -> refresh());
    }

    private void refresh() {
        getStyleClass().removeAll(Styles.ACCENT, Styles.DANGER);
        if (!isOn()) {
            show(
                    "Read-only",
                    Feather.LOCK,
                    Objects.requireNonNullElse(
                            context.actions().refusal(),
                            "Weir changes nothing on this connection. Click to enable actions."));
            return;
        }
        getStyleClass().add(context.profile().getValue().production() ? Styles.DANGER : Styles.ACCENT);
        String whyUnavailable = context.actions().whyUnavailable().getValue();
        String click = "\nClick to make the connection read-only.";
        if (whyUnavailable.isEmpty()) {
            show("Actions on", Feather.UNLOCK, "You can change jobs on this connection." + click);
        } else {
            show("Cannot act", Feather.SLASH, whyUnavailable + click);
        }
    }

    private void show(String text, Feather icon, String help) {
        setText(text);
        setGraphic(Nodes.icon(icon));
        Hint.set(this, help);
    }

    private boolean isOn() {
        ActionCoordinator actions = context.actions();
        return context.profile().getValue().actions()
                && actions.refusal() == null
                && !actions.awaitsTrust().getValue();
    }

    private void toggle() {
        String refusal = context.actions().refusal();
        if (refusal != null) {
            Action copy = new Action("Copy", _ -> Nodes.copy(refusal));
            Action[] buttons = context.description().isPreset()
                    ? new Action[] {copy}
                    : new Action[] {copy, new Action("Edit the mapping…", _ -> editMapping.run())};
            context.notices().refusal("This queue is read-only", refusal, buttons);
        } else if (isOn()) {
            context.profile().setActions(false);
        } else {
            EnableActionsDialog.ask(context, getScene().getWindow());
        }
    }
}
