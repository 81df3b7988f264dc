package weir.ui.overview;

import java.time.ZoneId;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import weir.model.Headline;
import weir.model.Snapshot;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.VerdictStyle;

/** The one sentence that says whether this is the usual burst or an incident. */
final class VerdictBanner extends HBox {
    private final FontIcon icon = Nodes.icon(Feather.LOADER);
    private final Label label = Nodes.unshrinkable("", "verdict-label");
    private final Label sentence = Nodes.paragraph("", "verdict-sentence");

    VerdictBanner() {
        setId("verdict");
        label.setGraphic(icon);
        Hint.set(
                label,
                "Drain time is the backlog divided by how much faster jobs finish than arrive."
                        + " The backlog is what a worker could claim now: queued jobs, and running ones that are stuck.");
        setMinHeight(USE_PREF_SIZE);
        getChildren().addAll(label, Nodes.growing(sentence));
    }

    void show(Snapshot snapshot, ZoneId zone, boolean paused) {
        Headline headline = Headline.of(snapshot, zone);
        VerdictStyle look = paused ? new VerdictStyle("quiet", Feather.PAUSE) : VerdictStyle.of(snapshot, headline);
        label.setText(paused ? "PAUSED, WAS " + headline.label() : headline.label());
        sentence.setText(headline.sentence());
        if (icon.getIconCode() != look.icon()) {
            icon.setIconCode(look.icon());
        }
        if (!getStyleClass().contains(look.tone())) {
            getStyleClass().setAll("verdict", look.tone());
        }
    }
}
