package weir.ui.overview;

import atlantafx.base.theme.Styles;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.control.MenuButton;
import weir.model.Format;
import weir.ui.kit.Nodes;

/** Chooses the wait that the queue should stay under. */
final class TargetMenu extends MenuButton {
    private static final List<Long> SECONDS =
            List.of(0L, 5L, 10L, 30L, 60L, 120L, 300L, 600L, 900L, 1800L, 3600L, 4 * 3600L);

    private final Consumer<Duration> chosen;

    TargetMenu(Duration current, Consumer<Duration> chosen) {
        this.chosen = chosen;
        getStyleClass().addAll(Styles.FLAT, "target-menu");
        Nodes.control(this, "target", "The wait that counts as late. It is remembered for this connection.");
        show(current);
    }

    /** A team's target can change at any time. */
    void show(Duration current) {
        if (title(current.toSeconds()).equals(getText())) {
            return;
        }
        setText(title(current.toSeconds()));
        Function<Long, String> name = seconds -> seconds == 0 ? "None" : Format.duration((double) seconds);
        getItems().setAll(Nodes.radioItems(SECONDS, current.toSeconds(), name, seconds -> {
            setText(title(seconds));
            chosen.accept(Duration.ofSeconds(seconds));
        }));
    }

    private static String title(long seconds) {
        return seconds == 0 ? "No target" : "Target " + Format.duration((double) seconds);
    }
}
