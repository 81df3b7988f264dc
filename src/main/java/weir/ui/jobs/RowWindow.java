package weir.ui.jobs;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import javafx.collections.ListChangeListener;
import javafx.scene.control.IndexedCell;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.skin.VirtualFlow;
import org.jspecify.annotations.Nullable;
import weir.jobs.JobRow;
import weir.jobs.list.ListedJob;
import weir.ui.reading.LiveRow;
import weir.ui.reading.LiveTable;

/**
 * The part of a long list that a table holds, at most {@link #MAX_ROWS} rows. Rows come in at one end and leave at the
 * other, while the scroll position and the selection are kept.
 */
final class RowWindow {
    static final int MAX_ROWS = 2000;

    private final LiveTable<JobRow> table;
    private final Map<LiveRow<JobRow>, ListedJob> listedJobs = new HashMap<>();
    /** Selected jobs that have left the window. */
    private final Map<String, JobRow> selectedOutside = new LinkedHashMap<>();

    private final Runnable selectionChanged;
    private boolean changing;

    RowWindow(LiveTable<JobRow> table, Runnable selectionChanged, Runnable scrolled) {
        this.table = table;
        this.selectionChanged = selectionChanged;
        table.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        table.getSelectionModel().getSelectedIndices().addListener((ListChangeListener<Integer>) _ -> {
            if (!changing) {
                selectedOutside.clear();
                selectionChanged.run();
            }
        });
        table.skinProperty().subscribe(() -> {
            VirtualFlow<?> flow = flow();
            if (flow != null) {
                flow.positionProperty().subscribe((_, _) -> {
                    if (!changing) {
                        scrolled.run();
                    }
                });
            }
        });
    }

    int size() {
        return table.getItems().size();
    }

    @Nullable
    ListedJob first() {
        return size() == 0 ? null : listedJobs.get(table.getItems().getFirst());
    }

    @Nullable
    ListedJob last() {
        return size() == 0 ? null : listedJobs.get(table.getItems().getLast());
    }

    List<JobRow> selected() {
        List<JobRow> selected = new ArrayList<>(selectedOutside.values());
        table.getSelectionModel().getSelectedItems().forEach(row -> selected.add(row.get()));
        return selected;
    }

    int firstInView() {
        VirtualFlow<?> flow = flow();
        IndexedCell<?> cell = flow == null ? null : flow.getFirstVisibleCell();
        return cell == null ? 0 : Math.clamp(cell.getIndex(), 0, size());
    }

    int endOfView() {
        return Math.min(size(), firstInView() + (int) (table.getHeight() / table.getFixedCellSize()) + 2);
    }

    List<LiveRow<JobRow>> inView() {
        return List.copyOf(table.getItems().subList(firstInView(), endOfView()));
    }

    void clear() {
        selectedOutside.clear();
        listedJobs.clear();
        table.getSelectionModel().clearSelection();
        table.getItems().clear();
        selectionChanged.run();
    }

    /** Shows other rows. Jobs that were selected and are among them stay selected; no others do. */
    void replace(List<ListedJob> rows) {
        change(() -> {
            table.getItems().clear();
            listedJobs.clear();
            table.getItems().setAll(newRows(rows));
        });
        if (!selectedOutside.isEmpty()) {
            selectedOutside.clear();
            selectionChanged.run();
        }
    }

    /** Returns whether rows had to leave at the start. */
    boolean append(List<ListedJob> rows) {
        List<LiveRow<JobRow>> added = newRows(rows);
        int excess = Math.max(0, size() + added.size() - MAX_ROWS);
        change(() -> {
            table.getItems().addAll(added);
            drop(0, excess);
        });
        return excess > 0;
    }

    /** Returns whether rows had to leave at the end. */
    boolean prepend(List<ListedJob> rows) {
        List<LiveRow<JobRow>> added = newRows(rows);
        int excess = Math.max(0, size() + added.size() - MAX_ROWS);
        change(() -> {
            table.getItems().addAll(0, added);
            drop(size() - excess, size());
        });
        return excess > 0;
    }

    private void drop(int from, int to) {
        table.getItems().subList(from, to).forEach(listedJobs::remove);
        table.getItems().remove(from, to);
    }

    /** A job whose sorted value has changed can come round again; it keeps the row that it has. */
    private List<LiveRow<JobRow>> newRows(List<ListedJob> rows) {
        Set<String> held = new HashSet<>();
        listedJobs.values().forEach(listed -> held.add(listed.job().key()));
        List<LiveRow<JobRow>> added = new ArrayList<>();
        for (ListedJob listed : rows) {
            if (held.add(listed.job().key())) {
                LiveRow<JobRow> row = new LiveRow<>(listed.job());
                listedJobs.put(row, listed);
                added.add(row);
            }
        }
        return added;
    }

    private void change(Runnable edit) {
        changing = true;
        VirtualFlow<?> flow = flow();
        IndexedCell<?> topCell = flow == null ? null : flow.getFirstVisibleCell();
        LiveRow<JobRow> top = firstInView() < size() ? table.getItems().get(firstInView()) : null;
        double hidden = topCell == null ? 0 : -topCell.getLayoutY();
        LiveRow<JobRow> focused = table.getFocusModel().getFocusedItem();
        table.getSelectionModel()
                .getSelectedItems()
                .forEach(row -> selectedOutside.put(row.get().key(), row.get()));
        table.getSelectionModel().clearSelection();

        edit.run();

        int[] selected = IntStream.range(0, size())
                .filter(index ->
                        selectedOutside.remove(table.getItems().get(index).get().key()) != null)
                .toArray();
        if (selected.length > 0) {
            table.getSelectionModel().selectIndices(selected[0], selected);
        }
        int focusedAt = table.getItems().indexOf(focused);
        if (table.getSelectionModel().isSelected(focusedAt)) {
            table.getSelectionModel().select(focusedAt);
        }
        table.getFocusModel().focus(focusedAt);
        int topAt = table.getItems().indexOf(top);
        if (flow != null && topAt >= 0) {
            table.layout();
            flow.scrollToTop(topAt);
            flow.layout();
            flow.scrollPixels(hidden);
        }
        changing = false;
    }

    private @Nullable VirtualFlow<?> flow() {
        return (VirtualFlow<?>) table.lookup(".virtual-flow");
    }
}
