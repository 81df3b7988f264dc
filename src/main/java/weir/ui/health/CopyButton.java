package weir.ui.health;

import java.util.function.Supplier;
import javafx.animation.PauseTransition;
import javafx.scene.control.Button;
import org.kordamp.ikonli.feather.Feather;
import weir.ui.kit.Delays;
import weir.ui.kit.Nodes;

/** Copies text, and shows a tick for a moment. */
final class CopyButton extends Button {
    CopyButton(String name, Supplier<String> text) {
        super(name, Nodes.icon(Feather.COPY));
        setMinWidth(USE_PREF_SIZE);
        PauseTransition moment = Delays.timer(2_000, () -> setGraphic(Nodes.icon(Feather.COPY)));
        setOnAction(_ -> {
            Nodes.copy(text.get());
            setGraphic(Nodes.icon(Feather.CHECK, "good"));
            moment.playFromStart();
        });
    }
}
