package weir.ui.kit;

import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;
import javafx.util.Duration;

/**
 * Help text for a node: for screen readers, and in a tooltip. A tooltip is a costly window, so it is built at the first
 * hover.
 */
public final class Hint {
    private Hint() {}

    /** Gives a label or cell a tooltip with its whole text, whenever that text is truncated. */
    public static void whenTruncated(Labeled label) {
        // It follows the text, since a cell gets another row's when its table scrolls under the pointer.
        label.setOnMouseEntered(_ -> label.setTooltip(label.isTextTruncated() ? tooltip(label.textProperty()) : null));
    }

    /** Setting it again changes the text, even while it shows. */
    public static void set(Node node, String text) {
        node.setAccessibleHelp(text);
        if (node.getProperties().putIfAbsent(Hint.class, false) == null) {
            node.addEventHandler(MouseEvent.MOUSE_ENTERED, _ -> {
                if (node.getProperties().replace(Hint.class, false, true)) {
                    Tooltip.install(node, tooltip(node.accessibleHelpProperty()));
                }
            });
        }
    }

    /** A tooltip that comes soon, wraps, and stays long enough to be read. */
    private static Tooltip tooltip(ObservableValue<String> text) {
        Tooltip tooltip = new Tooltip();
        tooltip.textProperty().bind(text);
        tooltip.setWrapText(true);
        tooltip.setMaxWidth(400);
        tooltip.setShowDelay(Duration.millis(400));
        tooltip.setShowDuration(Duration.minutes(1));
        return tooltip;
    }
}
