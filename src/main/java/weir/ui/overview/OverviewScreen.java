package weir.ui.overview;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.css.PseudoClass;
import javafx.event.EventHandler;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.RowConstraints;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.model.Dimension;
import weir.model.JobState;
import weir.model.Reading;
import weir.model.Snapshot;
import weir.model.Timeline;
import weir.ui.chart.TimeView;
import weir.ui.kit.Delays;
import weir.ui.kit.Nodes;
import weir.ui.kit.Placeholder;
import weir.ui.kit.QueueContext;
import weir.ui.kit.Screen;

/** The queue at a glance: the verdict, the counts, and how they came about. */
public final class OverviewScreen extends Screen {
    private static final PseudoClass STALE = PseudoClass.getPseudoClass("stale");

    /** What lies under the counts. Which series and cards there are depends on the queue's columns. */
    private record Panels(
            Node node, OverviewCharts charts, AttemptsPanel attempts, TenantsPanel tenants, TargetMenu target) {}

    private final BooleanProperty frozen = new SimpleBooleanProperty();
    private final ObjectProperty<Comparison> comparison = new SimpleObjectProperty<>(Comparison.NONE);
    private final TimeView view;
    private final HistoryLoader history;
    private final ChartMarkers markers;
    private final DoubtsStrip doubts;
    private final VerdictBanner banner;
    private final NotesStrip notes = new NotesStrip();
    private final HBox tileRow = Nodes.hbox("gaps");
    private final SortedMap<JobState, StateTile> tiles = new TreeMap<>();
    private final Placeholder waiting = Placeholder.empty(
            Feather.ACTIVITY, "No reading yet", "The numbers appear as soon as the database answers.");
    private final VBox numbers = Nodes.vbox("gaps", tileRow, notes);
    private Subscription pendingPanels = Subscription.EMPTY;
    private @Nullable Panels panels;
    private Snapshot shown;
    private boolean rangeChosen;

    public OverviewScreen(QueueContext context) {
        super(context, "overview.css", "overview", "gaps");
        shown = context.snapshot().getValue();
        Optional<Duration> remembered = RangeBar.remembered(context.preferences(), connectionName());
        rangeChosen = remembered.isPresent();
        view = new TimeView(remembered.orElse(RangeBar.RANGES.getFirst()), RangeBar.MAX_RANGE, context.zone());
        history = new HistoryLoader(context, view, comparison, this::draw);
        markers = new ChartMarkers(context);
        banner = new VerdictBanner(context);
        tileRow.getChildren().add(new RangeBar(view, frozen, comparison, range -> {
            rangeChosen = true;
            context.preferences().setRange(connectionName(), range);
        }));
        tileRow.setMinHeight(USE_PREF_SIZE);
        numbers.getChildren().add(new RangeStrip(context, view));
        doubts = new DoubtsStrip(context.navigation());
        getChildren().addAll(banner, doubts, Nodes.growing(waiting), Nodes.growing(numbers));
        setMinSize(0, 0);
        context.onMappingChanged(this::dropPanels);
        // Text grows with the window, so that a wall screen reads from further away.
        layoutBoundsProperty()
                .map(size -> Math.clamp((int) Math.min(size.getWidth() / 130, size.getHeight() / 70), 13, 26))
                .subscribe(pixels -> setStyle("-fx-font-size: " + pixels + "px"));
        frozen.subscribe(() -> showSnapshot(context.snapshot().getValue()));
    }

    /** Each is built when its state first shows: most queues have only some. */
    private void showTiles(Reading reading) {
        for (JobState state : reading.states()) {
            if (!tiles.containsKey(state)) {
                StateTile tile = new StateTile(state, context.navigation());
                tileRow.getChildren().add(tiles.headMap(state).size(), Nodes.growing(tile));
                tiles.put(state, tile);
            }
        }
        tiles.forEach((state, tile) -> {
            Nodes.setShown(tile, reading.states().contains(state));
            tile.show(reading, target());
        });
    }

    private void addPanels() {
        TargetMenu targetMenu = new TargetMenu(target(), chosen -> {
            context.preferences().setHandoffTarget(connectionName(), chosen);
            context.service().watcher().setTarget(chosen);
            draw();
        });
        OverviewCharts charts = new OverviewCharts(context, view, history, targetMenu);
        AttemptsPanel attempts =
                new AttemptsPanel(context.navigation(), context.capabilities().countsAttempts());
        TenantsPanel tenants = new TenantsPanel(context.navigation());
        Node corner = context.capabilities().slicesBy(Dimension.TENANT) ? grid(60, attempts, tenants) : attempts;
        panels = new Panels(
                grid(50, charts.flowPanel, charts.unfinishedPanel, charts.handoffPanel, corner),
                charts,
                attempts,
                tenants,
                targetMenu);
        numbers.getChildren().add(Nodes.growing(panels.node()));
        draw();
    }

    /** Cards in pairs, in rows of equal height. */
    private static GridPane grid(double leftPercent, Node... cards) {
        GridPane grid = Nodes.styled(Nodes.grid(leftPercent, 100 - leftPercent), "gaps");
        for (int index = 0; index < cards.length; index += 2) {
            RowConstraints row = new RowConstraints();
            row.setPercentHeight(200.0 / cards.length);
            grid.getRowConstraints().add(row);
            grid.addRow(index / 2, cards[index], cards[index + 1]);
        }
        grid.setMinSize(0, 0);
        grid.setPrefSize(0, 0);
        return grid;
    }

    private String connectionName() {
        return context.profile().getValue().name();
    }

    private Duration target() {
        return context.preferences().handoffTarget(connectionName());
    }

    private void showSnapshot(Snapshot latest) {
        if (!frozen.get()) {
            shown = latest;
        }
        Timeline timeline = shown.timeline();
        if (!rangeChosen && !timeline.isEmpty() && timeline.getFirst().reconstructed() && view.isLive()) {
            rangeChosen = true;
            view.choose(OpeningRange.of(timeline));
        }
        draw();
    }

    private void draw() {
        Reading reading = shown.reading();
        banner.show(shown, context.zone().getValue(), frozen.get());
        pseudoClassStateChanged(STALE, shown.stale());
        Nodes.setShown(waiting, reading == null);
        Nodes.setShown(numbers, reading != null);
        if (reading == null) {
            return;
        }
        doubts.show(reading.doubts());
        showTiles(reading);
        notes.show(reading, history.notes());
        if (panels != null) {
            view.mark(markers.all());
            panels.charts().show(shown, reading, target());
            panels.target().show(target());
            panels.attempts().show(reading);
            panels.tenants().show(reading);
        } else if (getScene() != null) {
            // They take longer to build than all else, so the verdict and the counts reach the screen first.
            pendingPanels.unsubscribe();
            pendingPanels = Delays.afterNextFrame(getScene(), this::addPanels);
        }
    }

    @Override
    public Optional<Instant> frozenAt() {
        return frozen.get() ? Optional.of(shown.at()) : Optional.empty();
    }

    @Override
    public Subscription shown() {
        markers.invalidate();
        requestFocus();
        Subscription ticks = context.snapshot().subscribe(latest -> {
            if (!frozen.get()) {
                showSnapshot(latest);
            }
        });
        // On the scene, since the focus may be on a button outside this screen.
        Scene scene = getScene();
        EventHandler<KeyEvent> freeze = this::freezeOnP;
        scene.addEventHandler(KeyEvent.KEY_PRESSED, freeze);
        return ticks.and(() -> {
            pendingPanels.unsubscribe();
            scene.removeEventHandler(KeyEvent.KEY_PRESSED, freeze);
        });
    }

    private void freezeOnP(KeyEvent key) {
        if (key.getCode() == KeyCode.P && !key.isShortcutDown() && !(key.getTarget() instanceof TextInputControl)) {
            frozen.set(!frozen.get());
        }
    }

    /** The next draw builds the panels again, with the series that the queue now has. */
    private void dropPanels() {
        if (panels != null) {
            numbers.getChildren().remove(panels.node());
            panels = null;
            draw();
        }
    }
}
