package weir.ui.health;

import java.util.function.Supplier;
import javafx.animation.PauseTransition;
import javafx.scene.control.Button;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;
import weir.ui.kit.Nodes;

/** Copies text, and shows a tick for a moment. */
final class CopyButton extends Button {
    CopyButton(String name, Supplier<String> text) {
        super(name, Nodes.icon(Feather.COPY));
        setMinWidth(USE_PREF_SIZE);
        PauseTransition moment = new PauseTransition(Duration.seconds(2));
        moment.setOnFinished(_ -> setGraphic(Nodes.icon(Feather.COPY)));
        setOnAction(_ -> {
            Nodes.copy(text.get());
            setGraphic(Nodes.icon(Feather.CHECK, "good"));
            moment.playFromStart();
        });
    }
}
