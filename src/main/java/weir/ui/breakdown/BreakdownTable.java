package weir.ui.breakdown;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.layout.Pane;
import javafx.scene.shape.LineTo;
import javafx.scene.shape.MoveTo;
import javafx.scene.shape.Path;
import javafx.scene.shape.PathElement;
import org.jspecify.annotations.Nullable;
import weir.history.DetailedRange.Point;
import weir.history.Tally.Peaks;
import weir.model.BreakdownColumn;
import weir.model.BreakdownRow;
import weir.model.Dimension;
import weir.ui.kit.Nodes;
import weir.ui.kit.VerdictStyle;
import weir.ui.reading.LiveColumn;
import weir.ui.reading.LiveRow;
import weir.ui.reading.LiveTable;

/** The places, in an order that follows each refresh. The selected one keeps its line, and the others move around it. */
final class BreakdownTable {
    private static final double TRAIL_WIDTH = 70;
    private static final double TRAIL_HEIGHT = 16;

    /** A few jobs that come and go must not look like a burst. */
    private static final float MIN_PEAK = 20;

    final LiveTable<BreakdownRow> view;
    private final Map<TableColumn<?, ?>, BreakdownColumn> columns = new HashMap<>();
    private final LiveColumn<BreakdownRow> backlog;
    private List<BreakdownRow> latest = List.of();

    BreakdownTable(Consumer<BreakdownRow> open, Function<BreakdownRow, List<Point>> trail) {
        view = new LiveTable<>("breakdown", "Breakdown", open);
        for (BreakdownColumn column : BreakdownColumn.values()) {
            LiveColumn<BreakdownRow> shown = switch (column) {
                case NAME -> LiveColumn.text(column.title(), 260, column::text);
                case FINDING -> new LiveColumn<>(column.title(), 130, BreakdownTable::showFinding);
                case WAITING, OLDEST, RUNNING -> LiveColumn.number(column.title(), 82, column::text);
                case BACKING_OFF -> LiveColumn.number(column.title(), 100, column::text);
                case RUN_TIME -> LiveColumn.number(column.title(), 140, column::text);
                case HELD_FOR, LAST_SEEN -> LiveColumn.number(column.title(), 100, column::text);
                default -> LiveColumn.number(column.title(), 74, column::text);
            };
            shown.setSortable(true);
            if (column == BreakdownColumn.FINDING) {
                shown.setMinWidth(shown.getPrefWidth());
                shown.setMaxWidth(shown.getPrefWidth());
            }
            columns.put(shown, column);
            view.addColumn(shown.explained(column.definition()));
        }
        backlog = new LiveColumn<>("Backlog", TRAIL_WIDTH + 20, (cell, row) -> cell.setGraphic(line(trail.apply(row))));
        backlog.setMinWidth(backlog.getPrefWidth());
        backlog.setMaxWidth(backlog.getPrefWidth());
        view.addColumn(backlog.explained("From zero to its own peak, over as much of the range, or of the last "
                + RecentDetails.SPAN.toMinutes() + " minutes, as was watched."));
        view.setSortPolicy(_ -> {
            // Later, since the table puts its selection back where it was once this returns.
            Platform.runLater(this::sort);
            return true;
        });
    }

    void showColumns(Dimension by, boolean live) {
        backlog.setVisible(by != Dimension.WORKER);
        columns.forEach((shown, column) -> {
            shown.setVisible(column.isShown(by, live));
            shown.setText(column.title(by));
        });
    }

    /** Here the selection goes with its place. */
    private void sort() {
        BreakdownRow chosen = selected();
        view.getSelectionModel().clearSelection();
        show(latest);
        if (chosen != null) {
            select(chosen.name());
        }
    }

    private static void showFinding(TableCell<?, ?> cell, BreakdownRow row) {
        Label label = cell.getGraphic() instanceof Label kept ? kept : Nodes.label("", "strong", "small");
        label.setText(BreakdownColumn.FINDING.text(row));
        Nodes.setTone(
                label,
                row.finding() == null ? "" : VerdictStyle.of(row.finding()).tone());
        cell.setGraphic(label);
    }

    private static Node line(List<Point> points) {
        double[] trail =
                points.stream().mapToDouble(PlaceChart.peak(Peaks::backlog)).toArray();
        double peak = MIN_PEAK;
        for (double backlog : trail) {
            peak = backlog > peak ? backlog : peak;
        }
        List<PathElement> line = new ArrayList<>();
        for (int step = 0; step < trail.length; step++) {
            long first = points.getFirst().millis();
            double x = TRAIL_WIDTH
                    * (double) (points.get(step).millis() - first)
                    / (double) Math.max(1, points.getLast().millis() - first);
            double y = TRAIL_HEIGHT * (1 - trail[step] / peak);
            if (!Double.isNaN(trail[step])) {
                line.add(step > 0 && !Double.isNaN(trail[step - 1]) ? new LineTo(x, y) : new MoveTo(x, y));
            }
        }
        Path path = Nodes.styled(new Path(line), "backlog-trail");
        path.setManaged(false);
        Pane plot = new Pane(path);
        plot.setMinSize(TRAIL_WIDTH, TRAIL_HEIGHT);
        plot.setMaxSize(TRAIL_WIDTH, TRAIL_HEIGHT);
        return plot;
    }

    @Nullable
    BreakdownRow selected() {
        LiveRow<BreakdownRow> row = view.getSelectionModel().getSelectedItem();
        return row == null ? null : row.get();
    }

    /** Whether the selected place is no longer among the rows. It then stays, dimmed, as it last was. */
    boolean selectedHasLeft() {
        LiveRow<BreakdownRow> row = view.getSelectionModel().getSelectedItem();
        return row != null && row.departed().get();
    }

    void select(@Nullable String name) {
        view.getItems().stream()
                .filter(row -> Objects.equals(row.get().name(), name))
                .findFirst()
                .ifPresent(view.getSelectionModel()::select);
    }

    /** The rows come worst first, which is the order unless a heading was clicked. */
    void show(List<BreakdownRow> rows) {
        latest = rows;
        List<BreakdownRow> ordered = new ArrayList<>(rows);
        for (TableColumn<?, ?> sorted : view.getSortOrder().reversed()) {
            Comparator<BreakdownRow> order =
                    Objects.requireNonNull(columns.get(sorted)).order();
            ordered.sort(sorted.getSortType() == TableColumn.SortType.ASCENDING ? order : order.reversed());
        }
        BreakdownRow chosen = selected();
        int line = -1;
        boolean left = false;
        if (chosen != null) {
            Optional<BreakdownRow> now = rows.stream()
                    .filter(row -> Objects.equals(row.name(), chosen.name()))
                    .findFirst();
            now.ifPresent(ordered::remove);
            left = now.isEmpty();
            line = Math.min(view.getSelectionModel().getSelectedIndex(), ordered.size());
            ordered.add(line, now.orElse(chosen));
        }
        List<LiveRow<BreakdownRow>> lines = view.getItems();
        for (int index = 0; index < Math.min(lines.size(), ordered.size()); index++) {
            lines.get(index).value().set(ordered.get(index));
            lines.get(index).departed().set(left && index == line);
        }
        if (lines.size() > ordered.size()) {
            if (line >= 0) {
                view.getSelectionModel().select(line);
            }
            lines.subList(ordered.size(), lines.size()).clear();
        } else {
            lines.addAll(ordered.subList(lines.size(), ordered.size()).stream()
                    .map(LiveRow::new)
                    .toList());
        }
    }
}
