package weir.ui.action;

import javafx.scene.Node;
import javafx.scene.control.Label;
import weir.ui.kit.Context;
import weir.ui.kit.Parts;

/** Says in the header whether the connection is read-only. */
public final class ActionsSwitch {
    private final Label label = Parts.label("", "muted");

    public ActionsSwitch(Context context) {
        label.textProperty().bind(context.profile().map(profile -> profile.actions() ? "Actions on" : "Read-only"));
    }

    public Node node() {
        return label;
    }

    public void close() {}
}
