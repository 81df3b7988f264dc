package weir.ui;

import java.util.function.Consumer;
import javafx.collections.ListChangeListener;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.Window;
import javafx.util.Duration;
import org.apache.commons.lang3.StringUtils;
import org.controlsfx.control.Notifications;
import weir.model.Headline;
import weir.model.Severity;
import weir.model.Snapshot;
import weir.ui.kit.Nodes;
import weir.ui.kit.Preferences;
import weir.ui.kit.VerdictStyle;

/**
 * Shows a queue's verdict in a corner of the desktop when it changes unseen. JavaFX cannot tell whether another program
 * covers the window, so it counts as hidden whenever it lacks the focus.
 *
 * @param show brings a queue into view, for a click on its notification
 */
record DesktopNotifier(Stage stage, Preferences preferences, OpenQueues queues, Consumer<OpenQueue> show) {
    private static final int MAX_LETTERS = 280;

    /** Follows each queue that is opened from now on. */
    void start() {
        queues.all().addListener((ListChangeListener<OpenQueue>) change -> {
            while (change.next()) {
                change.getAddedSubList().forEach(this::follow);
            }
        });
    }

    private void follow(OpenQueue queue) {
        VerdictChanges changes = new VerdictChanges();
        queue.snapshot()
                .subscribe(latest -> latest.ifPresent(snapshot -> {
                    if (changes.isNews(snapshot, !preferences.notifiesDesktop() || !isHidden())) {
                        announce(queue, snapshot);
                    }
                }));
    }

    private boolean isHidden() {
        return stage.isShowing()
                && (stage.isIconified()
                        || (!stage.isFullScreen()
                                && Window.getWindows().stream().noneMatch(Window::isFocused)));
    }

    private void announce(OpenQueue queue, Snapshot snapshot) {
        Headline headline = Headline.of(snapshot, preferences.zone().getValue());
        VerdictStyle look = VerdictStyle.of(snapshot);
        Label title = Nodes.label(queue.profile().name() + ": " + headline.label(), "strong");
        title.setGraphic(Nodes.icon(look.icon(), look.tone()));
        // ControlsFX's own text does not wrap.
        VBox words = Nodes.vbox(
                "desktop-words", title, Nodes.paragraph(StringUtils.abbreviate(headline.sentence(), "…", MAX_LETTERS)));
        Screen screen =
                Screen.getScreensForRectangle(stage.getX(), stage.getY(), stage.getWidth(), stage.getHeight()).stream()
                        .findFirst()
                        .orElse(Screen.getPrimary());
        Notifications.create()
                .owner(screen)
                .graphic(words)
                .styleClass("desktop-verdict")
                .hideAfter(Duration.seconds(snapshot.severity() == Severity.OK ? 10 : 45))
                .onAction(_ -> {
                    stage.setIconified(false);
                    stage.toFront();
                    stage.requestFocus();
                    if (queues.all().contains(queue)) {
                        show.accept(queue);
                    }
                })
                .show();
    }
}
