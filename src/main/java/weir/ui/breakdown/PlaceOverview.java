package weir.ui.breakdown;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import weir.jobs.AttemptRange;
import weir.jobs.JobFilter;
import weir.model.BreakdownColumn;
import weir.model.BreakdownRow;
import weir.model.Dimension;
import weir.model.JobState;
import weir.model.Snapshot;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;
import weir.ui.kit.Screen;

/** The Overview while the window is narrowed to one kind or tenant: its row of the Breakdown as tiles, and its charts. */
public final class PlaceOverview extends Screen {
    private static final List<BreakdownColumn> TILES = List.of(
            BreakdownColumn.WAITING,
            BreakdownColumn.OLDEST,
            BreakdownColumn.RUNNING,
            BreakdownColumn.BACKING_OFF,
            BreakdownColumn.IN,
            BreakdownColumn.OUT,
            BreakdownColumn.FAILING,
            BreakdownColumn.RUN_TIME);

    private final Dimension.Value place;
    private final RecentDetails recent;
    private final Map<BreakdownColumn, Label> numbers = new EnumMap<>(BreakdownColumn.class);
    private final HBox tiles = new HBox(8);
    private final Label unknown = Nodes.message("muted");
    private final PlacePane pane;

    public PlaceOverview(QueueContext context, RecentDetails recent, Dimension.Value place) {
        super(context, "breakdown.css", "screen");
        this.place = place;
        this.recent = recent;
        setId("place-overview");
        for (BreakdownColumn column : TILES) {
            Label number = Nodes.unshrinkable("", "large-number");
            numbers.put(column, number);
            VBox tile = Nodes.styled(new VBox(2, Nodes.unshrinkable(column.title(), "muted"), number), "panel");
            tile.setId("tile-" + column.name());
            tile.setPrefWidth(1000);
            tile.accessibleTextProperty().bind(number.textProperty().map(text -> column.title() + ": " + text));
            Hint.set(tile, column.definition() + " Rates and run times are of the last minute.");
            Nodes.clickable(tile, () -> context.navigation().showJobs(jobsOf(column)));
            tiles.getChildren().add(tile);
        }
        pane = new PlacePane(context, () -> context.navigation().widen());
        pane.spreadOut();
        getChildren().addAll(tiles, unknown, Nodes.growing(pane));
    }

    private JobFilter jobsOf(BreakdownColumn column) {
        return switch (column) {
            case WAITING, OLDEST -> JobFilter.ALL.withBacklog(true);
            case RUNNING -> JobFilter.ALL.withStates(JobState.RUNNING);
            case BACKING_OFF ->
                JobFilter.ALL
                        .withStates(JobState.SCHEDULED)
                        .withAttempts(context.capabilities().countsAttempts() ? AttemptRange.atLeast(1) : null);
            case FAILING -> JobFilter.ALL.withStates(JobState.FAILED);
            default -> JobFilter.ALL;
        };
    }

    private void draw(Snapshot snapshot) {
        BreakdownRow row = BreakdownRow.of(snapshot, place);
        numbers.forEach((column, number) -> number.setText(row == null ? "–" : column.text(row)));
        tiles.setOpacity(snapshot.stale() ? 0.5 : 1);
        unknown.setText(
                row == null
                        ? "Weir has no count by " + place.dimension().word() + " yet. The lists have these jobs."
                        : "");
        Nodes.setShown(pane, row != null);
        if (row != null) {
            pane.show(place.dimension(), row, false, recent.range());
        }
    }

    @Override
    public Subscription shown() {
        requestFocus();
        return context.snapshot().subscribe(this::draw);
    }
}
