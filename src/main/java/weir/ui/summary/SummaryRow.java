package weir.ui.summary;

import java.time.ZoneId;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import weir.db.saved.Profile;
import weir.model.Format;
import weir.model.Headline;
import weir.model.Snapshot;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.ProfileMarks;
import weir.ui.kit.VerdictStyle;

/** One queue in the summary: its name, its verdict with the evidence, and its recent backlog. A click opens it. */
final class SummaryRow extends HBox {
    private final FontIcon icon = Nodes.icon(Feather.LOADER);
    private final ObservableValue<ZoneId> zone;
    private final Label verdict = Nodes.label("CONNECTING", "summary-verdict");
    private final Label sentence = Nodes.paragraph("");
    private final VBox words = new VBox(3, verdict, sentence);
    private final Sparkline sparkline = new Sparkline();

    SummaryRow(SummaryScreen.Entry entry, ObservableValue<ZoneId> zone) {
        this.zone = zone;
        Profile profile = entry.profile();
        HBox title = Nodes.hbox(
                "summary-heading", Nodes.label(profile.name(), "summary-name"), ProfileMarks.productionTag(profile));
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
        ProfileMarks.coloured(this, profile);
        Nodes.clickable(this, entry.open());
        setAccessibleText("Open " + profile.name());
        Node close = Nodes.styled(Nodes.iconButton(Feather.X, "Close " + profile.name(), entry.close()), "close");
        getChildren().addAll(Nodes.vbox("summary-who", title, place), Nodes.growing(words), sparkline, close);
        Nodes.whileShown(this, entry.snapshot()).subscribe(snapshot -> snapshot.ifPresent(this::show));
    }

    private void show(Snapshot snapshot) {
        Headline headline = Headline.of(snapshot, zone.getValue());
        VerdictStyle look = VerdictStyle.of(snapshot);
        int others = snapshot.stale() ? 0 : snapshot.findings().size() - 1;
        verdict.setText(headline.label() + (others > 0 ? ", and " + Format.counted(others, "other finding") : ""));
        sentence.setText(headline.sentence());
        setAccessibleHelp(headline.label() + ". " + headline.sentence());
        if (icon.getIconCode() != look.icon()) {
            icon.setIconCode(look.icon());
        }
        if (!words.getStyleClass().contains("tone-" + look.tone())) {
            words.getStyleClass().setAll("tone-" + look.tone());
        }
        sparkline.show(snapshot.timeline(), snapshot.at().toEpochMilli());
    }
}
