package weir.ui.kit;

import java.util.function.UnaryOperator;
import javafx.animation.PauseTransition;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.controlsfx.control.action.Action;
import org.kordamp.ikonli.feather.Feather;

/**
 * Notifications in the window's corner, each with optional buttons such as "Undo". They are part of the window and
 * never have the focus: a popup would be handed every key. Call on the FX thread.
 */
public final class Notices {
    private static final int MOST_AT_ONCE = 3;

    private final VBox tray;
    private final UnaryOperator<String> titled;

    public Notices() {
        this(Parts.styled(new VBox(), "notices"), title -> title);
        tray.setPickOnBounds(false);
    }

    private Notices(VBox tray, UnaryOperator<String> titled) {
        this.tray = tray;
        this.titled = titled;
    }

    /** The same corner, with reworded titles, as to name the queue that they are about. */
    public Notices titled(UnaryOperator<String> reworded) {
        return new Notices(tray, reworded);
    }

    /** To be laid over the whole window. Clicks beside a notice pass through it. */
    public Node node() {
        return tray;
    }

    public void success(String title, String text, Action... actions) {
        show(Feather.CHECK_CIRCLE, "good", actions.length == 0 ? 6 : 12, title, text, actions);
    }

    public void warning(String title, String text, Action... actions) {
        show(Feather.ALERT_TRIANGLE, "warn", 15, title, text, actions);
    }

    public void error(String title, String text, Action... actions) {
        show(Feather.ALERT_OCTAGON, "bad", 20, title, text, actions);
    }

    private void show(Feather icon, String tone, int seconds, String title, String text, Action... actions) {
        HBox notice = Parts.styled(new HBox(), "notice", tone);
        Runnable dismiss = () -> tray.getChildren().remove(notice);
        VBox words = new VBox(4, Parts.paragraph(titled.apply(title), "strong"), Parts.paragraph(text));
        if (actions.length > 0) {
            words.getChildren().add(buttons(actions, dismiss));
        }
        Button close = Parts.iconButton(Feather.X, "Dismiss", dismiss);
        close.setFocusTraversable(false);
        HBox.setHgrow(words, Priority.ALWAYS);
        notice.getChildren().addAll(Parts.icon(icon, tone), words, close);
        notice.setAccessibleText(titled.apply(title) + ". " + text);

        PauseTransition stay = new PauseTransition(Duration.seconds(seconds));
        stay.setOnFinished(_ -> dismiss.run());
        notice.setOnMouseEntered(_ -> stay.stop());
        notice.setOnMouseExited(_ -> stay.playFromStart());
        stay.play();

        tray.getChildren().removeIf(other -> notice.getAccessibleText().equals(other.getAccessibleText()));
        tray.getChildren().add(notice);
        tray.getChildren().remove(0, Math.max(0, tray.getChildren().size() - MOST_AT_ONCE));
    }

    private static Node buttons(Action[] actions, Runnable dismiss) {
        HBox row = Parts.styled(new HBox(), "notice-buttons");
        for (Action action : actions) {
            Button button = Parts.button(action.getText(), () -> {
                dismiss.run();
                action.handle(new ActionEvent());
            });
            button.setFocusTraversable(false);
            row.getChildren().add(button);
        }
        return row;
    }
}
