package weir.ui.kit;

import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;

/**
 * Help text for a node: for screen readers, and in a tooltip. A tooltip is a costly window, so it is built at the first
 * hover.
 */
public final class Hint {
    private Hint() {}

    /** Gives a label or cell a tooltip with its whole text, whenever that text is truncated. */
    public static void whenTruncated(Labeled label) {
        label.setOnMouseEntered(_ -> {
            label.setTooltip(label.isTextTruncated() ? Nodes.tooltip("") : null);
            if (label.isTextTruncated()) {
                // A cell gets another row's text when its table scrolls under the pointer.
                label.getTooltip().textProperty().bind(label.textProperty());
            }
        });
    }

    /** Setting it again changes the text, even while it shows. */
    public static void set(Node node, String text) {
        node.setAccessibleHelp(text);
        if (node.getProperties().putIfAbsent(Hint.class, false) == null) {
            node.addEventHandler(MouseEvent.MOUSE_ENTERED, _ -> {
                if (node.getProperties().replace(Hint.class, false, true)) {
                    Tooltip tooltip = Nodes.tooltip("");
                    tooltip.textProperty().bind(node.accessibleHelpProperty());
                    Tooltip.install(node, tooltip);
                }
            });
        }
    }
}
