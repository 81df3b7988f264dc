package weir.ui.kit;

import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.animation.PauseTransition;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import org.controlsfx.control.action.Action;
import org.kordamp.ikonli.feather.Feather;

/**
 * Notifications, with optional buttons such as "Undo". They float above a screen's bottom buttons, move nothing and never
 * take the focus. Call on the FX thread.
 */
public final class Notices {
    private static final int MAX_AT_ONCE = 3;
    private static final double LETTERS_READ_A_SECOND = 30;

    private final VBox tray;
    private final UnaryOperator<String> rewriteTitle;

    public Notices() {
        this(Nodes.vbox("notices"), title -> title);
        tray.setPickOnBounds(false);
    }

    private Notices(VBox tray, UnaryOperator<String> rewriteTitle) {
        this.tray = tray;
        this.rewriteTitle = rewriteTitle;
    }

    /** A view of the same tray that rewrites each title, such as to name the queue that it is about. */
    public Notices titled(UnaryOperator<String> reworded) {
        return new Notices(tray, reworded);
    }

    /** To lay over the window. Clicks pass through wherever it has no notice. */
    public Node node() {
        return tray;
    }

    public void success(String title, String text, Action... actions) {
        show(Feather.CHECK_CIRCLE, "good", actions.length == 0 ? 6 : 12, title, text, actions);
    }

    /** Says why a key or click did nothing. It goes soon, before it could be read as being about the next job. */
    public void refusal(String title, String text, Action... actions) {
        show(Feather.SLASH, "warn", actions.length == 0 ? 4 : 12, title, text, actions);
    }

    public void warning(String title, String text, Action... actions) {
        show(Feather.ALERT_TRIANGLE, "warn", 15, title, text, actions);
    }

    public void error(String title, String text, Action... actions) {
        show(Feather.ALERT_OCTAGON, "bad", 20, title, text, actions);
    }

    /** A failure handler that shows an error with this title. */
    public Consumer<ErrorMessage> errorTitled(String title) {
        return failure -> error(title, failure.sentence());
    }

    /** Removes the notices with that title, as when the user tries again. */
    public void withdraw(String title) {
        tray.getChildren().removeIf(notice -> notice.getAccessibleText().startsWith(rewriteTitle.apply(title) + ". "));
    }

    private void show(Feather icon, String tone, int seconds, String title, String text, Action... actions) {
        HBox notice = Nodes.styled(new HBox(), "notice", tone);
        Runnable dismiss = () -> tray.getChildren().remove(notice);
        String heading = rewriteTitle.apply(title);
        TextFlow message = new TextFlow(
                Nodes.styled(new Text(heading), "notice-words", "notice-title"),
                Nodes.styled(new Text("  ·  " + text), "notice-words"));
        message.setMaxHeight(Region.USE_PREF_SIZE);
        notice.getChildren().addAll(Nodes.icon(icon, tone), Nodes.growing(message));
        for (Action action : actions) {
            Runnable take = () -> {
                dismiss.run();
                action.handle(new ActionEvent());
            };
            notice.getChildren().add(Nodes.button(action.getText(), take));
        }
        notice.getChildren().add(Nodes.iconButton(Feather.X, "Dismiss", dismiss));
        notice.getChildren().forEach(part -> part.setFocusTraversable(false));
        notice.setAccessibleText(heading + ". " + text);

        PauseTransition timeout = Delays.timer(1000 * (seconds + text.length() / LETTERS_READ_A_SECOND), dismiss);
        notice.setOnMouseEntered(_ -> timeout.stop());
        notice.setOnMouseExited(_ -> timeout.playFromStart());
        timeout.play();

        tray.getChildren().removeIf(other -> notice.getAccessibleText().equals(other.getAccessibleText()));
        tray.getChildren().add(notice);
        tray.getChildren().remove(0, Math.max(0, tray.getChildren().size() - MAX_AT_ONCE));
    }
}
