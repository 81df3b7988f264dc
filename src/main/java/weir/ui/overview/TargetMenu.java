package weir.ui.overview;

import atlantafx.base.theme.Styles;
import java.time.Duration;
import java.util.function.Consumer;
import javafx.scene.control.MenuButton;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.ToggleGroup;
import weir.model.Format;
import weir.ui.kit.Hint;

/** Chooses the handoff age that the queue should stay under. */
final class TargetMenu extends MenuButton {
    private static final long[] SECONDS = {0, 5, 10, 30, 60, 120, 300, 600, 900, 1800, 3600, 4 * 3600};

    TargetMenu(Duration current, Consumer<Duration> chosen) {
        super(words(current.toSeconds()));
        setId("target");
        getStyleClass().addAll(Styles.FLAT, "target-menu");
        setMinWidth(USE_PREF_SIZE);
        Hint.set(this, "Where the target line is drawn. It is remembered for this connection.");
        ToggleGroup group = new ToggleGroup();
        for (long seconds : SECONDS) {
            RadioMenuItem item = new RadioMenuItem(seconds == 0 ? "None" : Format.duration((double) seconds));
            item.setToggleGroup(group);
            item.setSelected(seconds == current.toSeconds());
            item.setOnAction(_ -> {
                setText(words(seconds));
                chosen.accept(Duration.ofSeconds(seconds));
            });
            getItems().add(item);
        }
    }

    private static String words(long seconds) {
        return seconds == 0 ? "No target" : "Target " + Format.duration((double) seconds);
    }
}
