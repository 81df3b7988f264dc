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
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.model.JobState;
import weir.model.Reading;
import weir.model.Snapshot;
import weir.model.Timeline;
import weir.ui.chart.TimeView;
import weir.ui.kit.NextFrame;
import weir.ui.kit.Nodes;
import weir.ui.kit.Placeholder;
import weir.ui.kit.Preferences;
import weir.ui.kit.QueueContext;
import weir.ui.kit.Screen;

/** The queue at a glance: the verdict, the counts, and how they came about. */
public final class OverviewScreen implements Screen {
    private static final PseudoClass STALE = PseudoClass.getPseudoClass("stale");

    private final QueueContext context;
    private final Preferences preferences;
    private final BooleanProperty paused = new SimpleBooleanProperty();
    private final ObjectProperty<Comparison> comparison = new SimpleObjectProperty<>(Comparison.NONE);
    private final TimeView view;
    private final HistoryLoader history;
    private final ChartMarkers markers;
    private final VerdictBanner banner = new VerdictBanner();
    private final NotesStrip notes = new NotesStrip();
    private final HBox tileRow = Nodes.styled(new HBox(), "gaps");
    private final SortedMap<JobState, StateTile> tiles = new TreeMap<>();
    private final Placeholder waiting = Placeholder.empty(
            Feather.ACTIVITY, "No reading yet", "The numbers appear as soon as the database answers.");
    private final VBox numbers;
    private final VBox root;
    private Subscription pendingPanels = Subscription.EMPTY;
    private @Nullable OverviewPanels panels;
    private Snapshot shown;
    private boolean rangeChosen;

    public OverviewScreen(QueueContext context) {
        this.context = context;
        preferences = context.preferences();
        shown = context.snapshot().getValue();
        Optional<Duration> remembered = RangeBar.remembered(preferences, connectionName());
        rangeChosen = remembered.isPresent();
        view = new TimeView(remembered.orElse(RangeBar.RANGES.getFirst()), RangeBar.MAX_RANGE, context.zone());
        history = new HistoryLoader(context, view, comparison, this::draw);
        markers = new ChartMarkers(context);
        numbers = Nodes.styled(new VBox(tileRow(), notes), "gaps");
        root = Nodes.styled(new VBox(banner, Nodes.growing(waiting), Nodes.growing(numbers)), "overview", "gaps");
        Nodes.addStylesheet(root, OverviewScreen.class, "overview.css");
        root.setMinSize(0, 0);
        // On the scene, since the focus may be on a button outside this screen.
        EventHandler<KeyEvent> pause = key -> {
            if (key.getCode() == KeyCode.P && !key.isShortcutDown() && !(key.getTarget() instanceof TextInputControl)) {
                paused.set(!paused.get());
            }
        };
        root.sceneProperty().subscribe((left, entered) -> {
            if (left != null) {
                left.removeEventHandler(KeyEvent.KEY_PRESSED, pause);
            }
            if (entered != null) {
                entered.addEventHandler(KeyEvent.KEY_PRESSED, pause);
            }
        });
        // Text grows with the window, so that a wall screen reads from further away.
        root.layoutBoundsProperty()
                .map(size -> Math.clamp((int) Math.min(size.getWidth() / 130, size.getHeight() / 70), 13, 26))
                .subscribe(pixels -> root.setStyle("-fx-font-size: " + pixels + "px"));
        paused.subscribe(() -> showSnapshot(context.snapshot().getValue()));
    }

    private Node tileRow() {
        tileRow.getChildren().add(new RangeBar(view, paused, comparison, range -> {
            rangeChosen = true;
            preferences.setRange(connectionName(), range);
        }));
        tileRow.setMinHeight(HBox.USE_PREF_SIZE);
        return tileRow;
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
        panels = new OverviewPanels(
                context, new OverviewCharts(context, view, history, comparison), new TargetMenu(target(), chosen -> {
                    preferences.setHandoffTarget(connectionName(), chosen);
                    draw();
                }));
        numbers.getChildren().add(Nodes.growing(panels.node()));
        draw();
    }

    private String connectionName() {
        return context.profile().getValue().name();
    }

    private Duration target() {
        return preferences.handoffTarget(connectionName());
    }

    private void showSnapshot(Snapshot latest) {
        if (!paused.get()) {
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
        banner.show(shown, context.zone().getValue(), paused.get());
        root.pseudoClassStateChanged(STALE, shown.stale());
        Nodes.setShown(waiting, reading == null);
        Nodes.setShown(numbers, reading != null);
        if (reading == null) {
            return;
        }
        showTiles(reading);
        notes.show(reading, history.notes());
        if (panels != null) {
            view.mark(markers.all());
            panels.show(shown, reading, target());
        } else if (root.getScene() != null) {
            // They take longer to build than all else, so the verdict and the counts reach the screen first.
            pendingPanels.unsubscribe();
            pendingPanels = NextFrame.runAfter(root.getScene(), this::addPanels);
        }
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public Optional<Instant> pausedAt() {
        return paused.get() ? Optional.of(shown.at()) : Optional.empty();
    }

    @Override
    public Subscription shown() {
        markers.invalidate();
        root.requestFocus();
        Subscription ticks = context.snapshot().subscribe(latest -> {
            if (!paused.get()) {
                showSnapshot(latest);
            }
        });
        return ticks.and(() -> pendingPanels.unsubscribe());
    }

    /** The next draw builds the panels again, with the series that the queue now has. */
    @Override
    public void mappingChanged() {
        if (panels != null) {
            numbers.getChildren().remove(panels.node());
            panels = null;
            draw();
        }
    }
}
