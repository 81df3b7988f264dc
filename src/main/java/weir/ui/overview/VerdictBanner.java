package weir.ui.overview;

import atlantafx.base.theme.Styles;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import weir.model.Finding;
import weir.model.Format;
import weir.model.Headline;
import weir.model.Snapshot;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;
import weir.ui.kit.VerdictStyle;

/** The one sentence that says whether this is the usual burst or an incident, with what to do and the other findings. */
public final class VerdictBanner extends HBox {
    private final FontIcon icon = Nodes.icon(Feather.LOADER);
    private final Label label = Nodes.unshrinkable("", "verdict-label");
    private final Label sentence = Nodes.paragraph("", "verdict-sentence");
    private final Label advice = Nodes.message("verdict-advice");
    private final Button more = Nodes.button("", this::listFindings, Styles.SMALL);
    private final QueueContext context;
    private final boolean oneLine;
    private @Nullable FindingsDropDown list;
    private Snapshot shown = Snapshot.unread(Instant.EPOCH, null);
    private ZoneId zone = ZoneOffset.UTC;

    VerdictBanner(QueueContext context) {
        this(context, false);
    }

    private VerdictBanner(QueueContext context, boolean oneLine) {
        this.context = context;
        this.oneLine = oneLine;
        setId(oneLine ? "verdict-line" : "verdict");
        more.setId(getId() + "-findings");
        label.setGraphic(icon);
        Hint.set(
                label,
                "Drain time is the backlog divided by how much faster jobs finish than arrive."
                        + " The backlog is what a worker could claim now: queued jobs, and running ones that are stuck.");
        setMinHeight(USE_PREF_SIZE);
        getChildren().addAll(label, Nodes.growing(Nodes.vbox("verdict-words", sentence, advice)), more);
        sceneProperty().subscribe(() -> Optional.ofNullable(list).ifPresent(FindingsDropDown::hide));
    }

    /** For the screens that have no room for more. */
    public static VerdictBanner oneLine(QueueContext context) {
        VerdictBanner banner = new VerdictBanner(context, true);
        banner.sentence.setWrapText(false);
        Hint.whenTruncated(banner.sentence);
        Nodes.addStylesheet(banner, VerdictBanner.class, "overview.css");
        return banner;
    }

    public void show(Snapshot snapshot, ZoneId shownZone, boolean frozen) {
        zone = shownZone;
        shown = snapshot;
        List<Finding> findings = snapshot.stale() ? List.of() : snapshot.findings();
        Headline headline = Headline.of(snapshot, zone);
        VerdictStyle look = frozen ? new VerdictStyle("quiet", Feather.PAUSE) : VerdictStyle.of(snapshot);
        label.setText(frozen ? "FROZEN, WAS " + headline.label() : headline.label());
        sentence.setText(headline.sentence());
        advice.setText(oneLine || findings.isEmpty() ? "" : findings.getFirst().advice());
        more.setText(findings.size() > 1 ? Format.counted(findings.size(), "finding") : "Details");
        Nodes.setShown(more, !findings.isEmpty());
        if (icon.getIconCode() != look.icon()) {
            icon.setIconCode(look.icon());
        }
        if (!getStyleClass().contains(look.tone())) {
            getStyleClass().setAll("verdict", look.tone());
        }
    }

    private void listFindings() {
        list = new FindingsDropDown(shown, zone, context);
        list.showUnder(more);
    }
}
