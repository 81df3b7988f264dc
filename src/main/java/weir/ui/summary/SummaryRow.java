package weir.ui.summary;

import java.time.ZoneId;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import weir.db.saved.Profile;
import weir.model.Headline;
import weir.model.Snapshot;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.VerdictStyle;

/** One queue in the summary: its name, its verdict with the evidence, and its recent backlog. A click opens it. */
final class SummaryRow extends HBox {
    private final FontIcon icon = Nodes.icon(Feather.LOADER);
    private final ObservableValue<ZoneId> zone;
    private final Label verdict = Nodes.label("CONNECTING", "summary-verdict");
    private final Label sentence = Nodes.paragraph("");
    private final VBox words = new VBox(3, verdict, sentence);
    private final Sparkline sparkline = new Sparkline();
    private final Subscription ticks;

    SummaryRow(SummaryScreen.Entry entry, ObservableValue<ZoneId> zone) {
        this.zone = zone;
        Profile profile = entry.profile();
        HBox title = Nodes.styled(new HBox(Nodes.label(profile.name(), "summary-name")), "summary-heading");
        if (profile.production()) {
            title.getChildren().add(Nodes.productionTag());
        }
        Label place = Nodes.label(
                (profile.queue() == null ? "" : profile.queue() + " in ")
                        + profile.source().describe(),
                "muted",
                "small");
        Hint.set(place, place.getText());
        verdict.setGraphic(icon);
        // It takes all that the others leave, whatever the sentence.
        words.setPrefWidth(4000);
        getStyleClass().add("summary-row");
        Nodes.coloured(this, profile);
        Nodes.clickable(this, entry.open());
        setAccessibleText("Open " + profile.name());
        getChildren()
                .addAll(
                        Nodes.styled(new VBox(title, place), "summary-who"),
                        Nodes.growing(words),
                        sparkline,
                        Nodes.styled(Nodes.iconButton(Feather.X, "Close " + profile.name(), entry.close()), "close"));
        ticks = entry.snapshot().subscribe(snapshot -> snapshot.ifPresent(this::show));
    }

    private void show(Snapshot snapshot) {
        Headline headline = Headline.of(snapshot, zone.getValue());
        VerdictStyle look = VerdictStyle.of(snapshot, headline);
        verdict.setText(headline.label());
        sentence.setText(headline.sentence());
        setAccessibleHelp(headline.label() + ". " + headline.sentence());
        if (icon.getIconCode() != look.icon()) {
            icon.setIconCode(look.icon());
            words.getStyleClass().setAll("tone-" + look.tone());
        }
        sparkline.show(snapshot.timeline(), snapshot.at().toEpochMilli());
    }

    void close() {
        ticks.unsubscribe();
    }
}
