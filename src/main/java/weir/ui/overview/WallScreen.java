package weir.ui.overview;

import static weir.scale.ChartUnit.UNKNOWN;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import java.time.Duration;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import javafx.beans.property.SimpleObjectProperty;
import javafx.css.PseudoClass;
import javafx.geometry.Orientation;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import weir.db.saved.Profile;
import weir.model.Backlog;
import weir.model.Format;
import weir.model.Headline;
import weir.model.JobState;
import weir.model.Rates;
import weir.model.Reading;
import weir.model.Snapshot;
import weir.ui.chart.TimeView;
import weir.ui.kit.Nodes;
import weir.ui.kit.Preferences;
import weir.ui.kit.ProfileMarks;
import weir.ui.kit.QueueContext;
import weir.ui.kit.Screen;
import weir.ui.kit.VerdictStyle;

/** The Overview for a screen across the room: the verdict, five numbers and two charts. */
public final class WallScreen extends Screen {
    private static final PseudoClass STALE = PseudoClass.getPseudoClass("stale");
    private static final PseudoClass ALARMING = PseudoClass.getPseudoClass("alarming");
    private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("HH:mm:ss zzz", Locale.ENGLISH);

    /** A figure of more characters than this is set smaller, and never cut short. */
    private static final double WIDEST_FIGURE = 6;

    private static final double FIGURE_EMS = 3.3;

    private final Duration target;
    private final TimeView view;
    private final HistoryLoader history;
    private final HBox plots = Nodes.styled(new HBox(), "gaps", "wall-numbers");
    private final Label verdict = Nodes.label("", "wall-verdict");
    private final Label evidence = Nodes.label("", "wall-evidence");
    private final Label others = Nodes.message("wall-others");
    private final VBox banner = new VBox(verdict, evidence, others);
    private final Label clock = Nodes.label("", "wall-heading");
    private final HBox figures = Nodes.styled(new HBox(), "gaps", "wall-numbers");
    private final Label waiting = figure("Waiting");
    private final Label oldest = figure("Oldest wait");
    private final Label arriving = figure("Arriving");
    private final Label finishing = figure("Finishing");
    private final Label failing = figure("Failing");
    private OverviewCharts charts;

    public WallScreen(QueueContext context, Runnable leave) {
        super(context, "overview.css", "overview", "gaps", "wall");
        Preferences preferences = context.preferences();
        Profile profile = context.profile().getValue();
        target = preferences.handoffTarget(profile.name());
        view = new TimeView(
                RangeBar.remembered(preferences, profile.name()).orElse(Duration.ofMinutes(15)),
                RangeBar.MAX_RANGE,
                Nodes.following(context.zone()));
        history = new HistoryLoader(context, view, new SimpleObjectProperty<>(Comparison.NONE), this::draw);
        charts = addCharts();

        Label name = Nodes.label(profile.name(), "wall-heading", "strong");
        Button out = Nodes.button("Leave (Esc)", leave, Styles.FLAT);
        HBox heading = Nodes.hbox("wall-top", name, ProfileMarks.productionTag(profile), new Spacer(), out, clock);
        // Nobody is there to bring a chart back to live after a stray click.
        plots.setMouseTransparent(true);
        plots.setMinHeight(0);
        evidence.setWrapText(true);
        others.setWrapText(false);
        banner.setMinHeight(Region.USE_PREF_SIZE);
        getChildren().addAll(heading, banner, figures, Nodes.growing(plots));
        setMinSize(0, 0);
        Nodes.addStylesheet(this, WallScreen.class, "wall.css");
        layoutBoundsProperty()
                .map(size -> Math.max(12, (int) Math.min(size.getWidth() / 80, size.getHeight() / 45)))
                .subscribe(pixels -> setStyle("-fx-font-size: " + pixels + "px"));
    }

    /** Replaces the charts with ones that have the series which the queue has now. */
    private OverviewCharts addCharts() {
        OverviewCharts built = new OverviewCharts(context, view, history);
        plots.getChildren().setAll(shareWidth(built.unfinishedPanel), shareWidth(built.flowPanel));
        return built;
    }

    private Label figure(String name) {
        Label figure = Nodes.label(UNKNOWN, "wall-figure");
        figure.textProperty()
                .map(text -> FIGURE_EMS * Math.min(1, WIDEST_FIGURE / text.length()))
                .subscribe(ems -> figure.setStyle("-fx-font-size: " + ems + "em"));
        VBox tile = new VBox(
                Nodes.label(name, "wall-caption"),
                new Spacer(Orientation.VERTICAL),
                figure,
                new Spacer(Orientation.VERTICAL));
        figures.getChildren().add(shareWidth(Nodes.styled(tile, "panel", "wall-tile")));
        return figure;
    }

    private static Region shareWidth(Region part) {
        part.setMinWidth(0);
        part.setPrefWidth(0);
        return Nodes.growing(part);
    }

    private void draw() {
        Snapshot snapshot = context.snapshot().getValue();
        Reading reading = snapshot.reading();
        Headline headline = Headline.of(snapshot, context.zone().getValue());
        boolean stale = snapshot.stale() || (reading != null && reading.server().isFarBehind());
        pseudoClassStateChanged(STALE, stale);
        String tone = stale ? "bad" : VerdictStyle.of(snapshot).tone();
        if (!banner.getStyleClass().contains(tone)) {
            banner.getStyleClass().setAll("verdict", tone);
        }
        verdict.setText(
                snapshot.stale() && reading != null
                        ? "NO DATA FOR " + Format.duration(snapshot.secondsSince(reading.at()))
                        : headline.label());
        // A number stays on one line with what it counts.
        evidence.setText(Objects.requireNonNullElse(snapshot.problem(), headline.sentence())
                .replaceAll("(?<=\\d) ", "\u00A0"));
        others.setText(
                stale || snapshot.findings().size() < 2
                        ? ""
                        : snapshot.findings().stream()
                                .skip(1)
                                .map(finding -> (finding.what().label() + " " + finding.where()).strip())
                                .collect(Collectors.joining(" · ", "Also: ", "")));
        clock.setText(CLOCK.format(snapshot.at().atZone(context.zone().getValue())));
        // From a distance, an old number would pass for a current one.
        showBacklog(stale || reading == null ? null : reading.backlog());
        if (reading != null
                && reading.isInDoubt(JobState.QUEUED)
                && !waiting.getText().equals(UNKNOWN)) {
            waiting.setText(waiting.getText() + "?");
        }
        showRates(stale || reading == null ? null : reading.flow().rates());
        failing.pseudoClassStateChanged(ALARMING, headline.failing());
        if (reading != null) {
            charts.show(snapshot, reading, target);
        }
    }

    private void showBacklog(@Nullable Backlog backlog) {
        String atLeast = backlog != null && backlog.waitsAreLowerBounds() ? "≥" : "";
        waiting.setText(backlog == null ? UNKNOWN : Format.count(backlog.size()));
        oldest.setText(
                backlog == null
                        ? UNKNOWN
                        : atLeast + Format.duration(backlog.waits().oldest()));
        oldest.pseudoClassStateChanged(ALARMING, backlog != null && backlog.waitsLongerThan(target));
    }

    private void showRates(@Nullable Rates rates) {
        String about = rates == null || rates.exact() ? "" : "≈";
        arriving.setText(rates == null ? UNKNOWN : about + Format.rate(rates.arrivals()));
        finishing.setText(rates == null ? UNKNOWN : about + Format.rate(rates.completions()));
        boolean recorded = context.capabilities().states().contains(JobState.FAILED)
                || context.capabilities().countsAttempts();
        failing.setText(rates == null || !recorded ? UNKNOWN : about + Format.rate(rates.failedAttempts()));
    }

    @Override
    public Subscription shown() {
        requestFocus();
        return context.snapshot().subscribe(_ -> draw()).and(context.onMappingChanged(() -> {
            charts = addCharts();
            draw();
        }));
    }
}
