package weir.ui.overview;

import java.time.ZoneId;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import weir.queue.Headline;
import weir.queue.Snapshot;
import weir.ui.kit.Parts;

/** The one sentence that says whether this is the usual burst or an incident. */
final class VerdictBanner extends HBox {
    private record Look(String tone, Feather icon) {}

    private final FontIcon icon = Parts.icon(Feather.LOADER);
    private final Label label = Parts.label("", "verdict-label");
    private final Label sentence = Parts.paragraph("", "verdict-sentence");

    VerdictBanner() {
        setId("verdict");
        label.setGraphic(icon);
        label.setMinWidth(USE_PREF_SIZE);
        label.setTooltip(Parts.tooltip("Drain time is the backlog divided by how much faster jobs finish than arrive."
                + " The backlog is what a worker could claim now: queued jobs, and running ones that are stuck."));
        setMinHeight(USE_PREF_SIZE);
        setHgrow(sentence, Priority.ALWAYS);
        getChildren().addAll(label, sentence);
    }

    void show(Snapshot snapshot, ZoneId zone, boolean paused) {
        Headline headline = Headline.of(snapshot, zone);
        Look look = paused ? new Look("quiet", Feather.PAUSE) : look(snapshot, headline);
        label.setText(paused ? "PAUSED, WAS " + headline.label() : headline.label());
        sentence.setText(headline.sentence());
        if (icon.getIconCode() != look.icon()) {
            icon.setIconCode(look.icon());
        }
        if (!getStyleClass().contains(look.tone())) {
            getStyleClass().setAll("verdict", look.tone());
        }
    }

    private static Look look(Snapshot snapshot, Headline headline) {
        if (snapshot.stale()) {
            return new Look("bad", Feather.CLOUD_OFF);
        }
        if (headline.failing()) {
            return new Look("bad", Feather.ALERT_TRIANGLE);
        }
        return switch (snapshot.verdict()) {
            case IDLE -> new Look("quiet", Feather.MOON);
            case KEEPING_UP -> new Look("good", Feather.CHECK_CIRCLE);
            case DRAINING -> new Look("calm", Feather.TRENDING_DOWN);
            case FALLING_BEHIND -> new Look("warn", Feather.TRENDING_UP);
            case STALLED, HANDOFF_STUCK -> new Look("bad", Feather.ALERT_OCTAGON);
            case NO_DATA -> new Look("quiet", Feather.LOADER);
        };
    }
}
