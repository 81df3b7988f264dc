package weir.ui.overview;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.RowConstraints;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.mapping.Field;
import weir.mapping.MappedQueue;
import weir.queue.JobState;
import weir.queue.Reading;
import weir.queue.Snapshot;
import weir.queue.Timeline;
import weir.ui.chart.TimeView;
import weir.ui.kit.Card;
import weir.ui.kit.Context;
import weir.ui.kit.Parts;
import weir.ui.kit.Placeholder;
import weir.ui.kit.Preferences;
import weir.ui.kit.Screen;

/** The queue at a glance: the verdict, the counts, and how they came about. */
public final class OverviewScreen implements Screen {
    private static final PseudoClass STALE = PseudoClass.getPseudoClass("stale");

    private final Context context;
    private final Preferences preferences;
    private final BooleanProperty paused = new SimpleBooleanProperty();
    private final ObjectProperty<Comparison> comparison = new SimpleObjectProperty<>(Comparison.NONE);
    private final TimeView view;
    private final StoredPast past;
    private final Markers markers;
    private final VerdictBanner banner = new VerdictBanner();
    private final Notes notes = new Notes();
    private final HBox tileRow = Parts.styled(new HBox(), "gaps");
    private final SortedMap<JobState, StateTile> tiles = new TreeMap<>();
    private final Charts charts;
    private final AttemptsPanel attempts;
    private final @Nullable TenantsPanel tenants;
    private final Placeholder waiting = Placeholder.empty(
            Feather.ACTIVITY, "No reading yet", "The numbers appear as soon as the database answers.");
    private final VBox numbers;
    private final VBox root;
    private Subscription ticks = Subscription.EMPTY;
    private Snapshot shown;
    private boolean rangeChosen;

    public OverviewScreen(Context context, Preferences preferences) {
        this.context = context;
        this.preferences = preferences;
        shown = context.snapshot().getValue();
        Optional<Duration> remembered = RangeBar.remembered(preferences, connection());
        rangeChosen = remembered.isPresent();
        view = new TimeView(remembered.orElse(RangeBar.RANGES.getFirst()), RangeBar.LONGEST, context.zone());
        past = new StoredPast(context, view, comparison, this::draw);
        markers = new Markers(context);
        charts = new Charts(context, view, past, comparison);
        MappedQueue queue = context.attachment().queue();
        attempts = new AttemptsPanel(context.navigation(), queue.has(Field.ATTEMPT));
        tenants = queue.has(Field.TENANT) ? new TenantsPanel(context.navigation()) : null;
        numbers = Parts.styled(new VBox(tileRow(), notes, panels()), "gaps");
        root = Parts.styled(new VBox(banner, waiting, numbers), "overview", "gaps");
        Parts.addStylesheet(root, OverviewScreen.class, "overview.css");
        VBox.setVgrow(waiting, Priority.ALWAYS);
        VBox.setVgrow(numbers, Priority.ALWAYS);
        root.setMinSize(0, 0);
        root.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.P && !key.isShortcutDown()) {
                paused.set(!paused.get());
            }
        });
        // Text grows with the window, so that a wall screen reads from further away.
        root.layoutBoundsProperty()
                .map(size -> Math.clamp((int) Math.min(size.getWidth() / 130, size.getHeight() / 70), 13, 26))
                .subscribe(pixels -> root.setStyle("-fx-font-size: " + pixels + "px"));
        paused.subscribe(() -> take(context.snapshot().getValue()));
    }

    private Node tileRow() {

        tileRow.getChildren().add(new RangeBar(view, paused, comparison, range -> {
            rangeChosen = true;
            preferences.setRange(connection(), range);
        }));
        tileRow.setMinHeight(HBox.USE_PREF_SIZE);
        return tileRow;
    }

    /** Each is built when its state first shows: most queues have only some. */
    private void showTiles(Reading reading) {
        for (JobState state : reading.states()) {
            if (!tiles.containsKey(state)) {
                StateTile tile = new StateTile(state, context.navigation());
                HBox.setHgrow(tile, Priority.ALWAYS);
                tileRow.getChildren().add(tiles.headMap(state).size(), tile);
                tiles.put(state, tile);
            }
        }
        tiles.forEach((state, tile) -> {
            Parts.show(tile, reading.states().contains(state));
            tile.show(reading);
        });
    }

    private Node panels() {
        Card handoff = charts.handoffCard(new TargetMenu(target(), chosen -> {
            preferences.setHandoffTarget(connection(), chosen);
            draw();
        }));
        Region corner = attempts.card();
        if (tenants != null) {
            GridPane pair = grid(List.of(60.0, 40.0), 100);
            pair.addRow(0, attempts.card(), tenants.card());
            corner = pair;
        }
        GridPane panels = grid(List.of(50.0, 50.0), 50, 50);
        panels.addRow(0, charts.flowCard(), charts.unfinishedCard());
        panels.addRow(1, handoff, corner);
        VBox.setVgrow(panels, Priority.ALWAYS);
        return panels;
    }

    private static GridPane grid(List<Double> widths, double... heights) {
        GridPane grid = Parts.styled(new GridPane(), "gaps");
        for (double percent : widths) {
            ColumnConstraints column = new ColumnConstraints();
            column.setPercentWidth(percent);
            grid.getColumnConstraints().add(column);
        }
        for (double percent : heights) {
            RowConstraints row = new RowConstraints();
            row.setPercentHeight(percent);
            grid.getRowConstraints().add(row);
        }
        grid.setMinSize(0, 0);
        grid.setPrefSize(0, 0);
        return grid;
    }

    private String connection() {
        return context.profile().getValue().name();
    }

    private Duration target() {
        return preferences.handoffTarget(connection());
    }

    private void take(Snapshot latest) {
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
        Parts.show(waiting, reading == null);
        Parts.show(numbers, reading != null);
        if (reading == null) {
            return;
        }
        showTiles(reading);
        notes.show(reading, past.notes());
        view.mark(markers.all());
        charts.show(shown, reading, target());
        attempts.show(reading);
        if (tenants != null) {
            tenants.show(reading);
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
    public void shown() {
        markers.outdate();
        root.requestFocus();
        ticks = context.snapshot().subscribe(latest -> {
            if (!paused.get()) {
                take(latest);
            }
        });
    }

    @Override
    public void hidden() {
        ticks.unsubscribe();
    }
}
