package weir.ui.health;

import java.util.function.Supplier;
import javafx.animation.PauseTransition;
import javafx.scene.control.Button;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;
import weir.ui.kit.Parts;

/** Copies text, and shows a tick for a moment. */
final class CopyButton extends Button {
    CopyButton(String name, Supplier<String> text) {
        super(name, Parts.icon(Feather.COPY));
        setMinWidth(USE_PREF_SIZE);
        PauseTransition moment = new PauseTransition(Duration.seconds(2));
        moment.setOnFinished(_ -> setGraphic(Parts.icon(Feather.COPY)));
        setOnAction(_ -> {
            Parts.copy(text.get());
            setGraphic(Parts.icon(Feather.CHECK, "good"));
            moment.playFromStart();
        });
    }
}
