package weir.action.write;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.action.journal.IgnoredWriteException;
import weir.action.journal.JobChange;
import weir.action.journal.RowValues;
import weir.action.preview.ActionPlan;
import weir.action.rules.ActionRules;
import weir.action.rules.ActionType;
import weir.action.rules.Move;
import weir.action.rules.PlannedChange;
import weir.action.rules.RowVersion;
import weir.action.rules.StatementParameters;
import weir.db.catalog.Relation;
import weir.mapping.action.MappedAction;
import weir.mapping.resolve.MappedTable;
import weir.model.JobState;

/**
 * Changes the locked jobs of one batch with their pages and outbox rows: all of them, or it throws.
 *
 * @param triggers the tables have some, so rows are read again after they are written
 */
record BatchWrite(RowWriter writes, ActionPlan plan, BatchLocks locks, boolean triggers) {
    private record Place(String job, long page) {
        static Place of(RowVersion row) {
            return new Place(row.job(), row.page());
        }
    }

    private record Alike(RowValues before, RowValues after) {}

    List<JobChange> write() {
        List<Relation.Column> kept = kept();
        Map<String, @Nullable String[]> cellsBefore = writes.cells(BatchLocks.keys(locks.held()), kept);
        Map<Place, RowVersion> jobs = moveJobs();
        Map<Place, RowVersion> pages = movePages(plan.pageSelection().move());
        announce(jobs);
        if (triggers) {
            writes.runDeferredTriggers();
            jobs = byPlace(current(plan.queue().jobs(), List.copyOf(jobs.values())));
            MappedTable table = plan.queue().pages();
            pages = table == null ? pages : byPlace(current(table, List.copyOf(pages.values())));
        }
        Map<String, @Nullable String[]> cellsAfter = writes.cells(BatchLocks.keys(locks.held()), kept);
        List<JobChange> changes = new ArrayList<>();
        for (PlannedChange planned : locks.held()) {
            RowVersion after = after(jobs, planned.row());
            changes.add(new JobChange(
                    planned.job(),
                    planned.document(),
                    planned.row().isAbsent() && planned.undone() != null
                            ? planned.undone().file()
                            : locks.files().get(planned.job()),
                    planned.row().version(),
                    after.version(),
                    planned.row().values(),
                    after.values(),
                    folded(locks.pagesOf(planned), pages, after.version()),
                    changed(kept, cellsBefore.get(planned.job()), cellsAfter.get(planned.job()))));
        }
        return changes;
    }

    /**
     * Those rows, which this transaction holds, as its triggers have left them. An AFTER trigger's write is not in what
     * an UPDATE returns, and has a version of its own if it ran in an EXCEPTION block. A row that a trigger has deleted
     * or moved to another state stays as given, so that an undo finds it moved.
     */
    private List<RowVersion> current(MappedTable table, List<RowVersion> rows) {
        if (!triggers || rows.isEmpty()) {
            return rows;
        }
        Map<Place, RowVersion> now = byPlace(writes.read(table, rows));
        return rows.stream()
                .map(row -> {
                    RowVersion fresh = now.getOrDefault(Place.of(row), row);
                    boolean sameState = table.stateOf(fresh.values().state())
                            == table.stateOf(row.values().state());
                    return sameState && !row.isAbsent() ? fresh : row;
                })
                .toList();
    }

    private List<Relation.Column> kept() {
        return switch (locks.held().getFirst().move()) {
            case DELETE, REINSERT -> plan.statements().action(ActionType.CANCEL).kept();
            case RESTORE -> plan.statements().actions().restorable();
            default -> plan.action().kept();
        };
    }

    /** Only the columns that the action changed, so that its undo needs no right that the action did not. */
    private List<Relation.Column> restored(List<PlannedChange> changes) {
        List<JobChange> undone = PlannedChange.undone(changes);
        return plan.statements().actions().restorable().stream()
                .filter(column ->
                        undone.stream().anyMatch(change -> change.columns().containsKey(column.name())))
                .toList();
    }

    /** The columns that differ; all of them for a row that came or went. */
    private static Map<String, JobChange.Cell> changed(
            List<Relation.Column> columns, @Nullable String @Nullable [] before, @Nullable String @Nullable [] after) {
        Map<String, JobChange.Cell> changed = new LinkedHashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            JobChange.Cell cell =
                    new JobChange.Cell(before == null ? null : before[i], after == null ? null : after[i]);
            if (before == null || after == null || !Objects.equals(cell.before(), cell.after())) {
                changed.put(columns.get(i).name(), cell);
            }
        }
        return changed;
    }

    private Map<Place, RowVersion> moveJobs() {
        Map<Place, RowVersion> moved = new HashMap<>();
        locks.held().stream()
                .collect(Collectors.groupingBy(PlannedChange::move))
                .forEach((move, alike) -> {
                    MappedAction action =
                            move == Move.RESTORE ? MappedAction.restoring(restored(alike)) : plan.action(move);
                    writes.sendNotice(action, BatchLocks.keys(alike));
                    List<RowVersion> rows =
                            alike.stream().map(PlannedChange::row).toList();
                    moved.putAll(moveJobs(
                            move,
                            action,
                            moved.isEmpty() ? rows : current(plan.queue().jobs(), rows),
                            alike));
                });
        // Restoring the mapping's columns can make a job running again, with no worker. Such a job is requeued.
        List<RowVersion> leased = moved.values().stream()
                .filter(job -> !job.isAbsent() && state(job.values()) == JobState.RUNNING && plan.isUndo())
                .toList();
        if (!leased.isEmpty()) {
            moved.putAll(moveJobs(
                    Move.REVIVE,
                    plan.statements().action(ActionType.REQUEUE),
                    current(plan.queue().jobs(), leased),
                    List.of()));
        }
        return moved;
    }

    private Map<Place, RowVersion> moveJobs(
            Move move, MappedAction action, List<RowVersion> rows, List<PlannedChange> changes) {
        List<RowVersion> moved = writes.moveJobs(move, action, rows, changes).stream()
                .filter(job -> job.isAbsent()
                        ? move == Move.DELETE
                        : move.isMade(plan.queue().jobs(), state(job.values())))
                .toList();
        return all(plan.queue().jobs(), rows, moved);
    }

    private Map<Place, RowVersion> movePages(Move move) {
        MappedTable table = plan.queue().pages();
        List<RowVersion> rows = locks.held().stream()
                .flatMap(planned -> locks.pagesOf(planned).stream())
                .toList();
        if (table == null || rows.isEmpty()) {
            return Map.of();
        }
        Map<Place, RowValues> earlier = new HashMap<>();
        for (JobChange change : PlannedChange.undone(locks.held())) {
            for (JobChange.Pages alike : change.pages()) {
                RowValues restored = StatementParameters.restorable(table, alike.before());
                alike.numbers().forEach(number -> earlier.put(new Place(change.job(), number), restored));
            }
        }
        List<StatementParameters.Earlier> restored = move == Move.RESTORE
                ? rows.stream()
                        .map(row -> new StatementParameters.Earlier(
                                earlier.getOrDefault(Place.of(row), row.values()), Map.of()))
                        .toList()
                : List.of();
        return all(table, rows, writes.movePages(table, move, current(table, rows), restored));
    }

    private static Map<Place, RowVersion> all(MappedTable table, List<RowVersion> rows, List<RowVersion> moved) {
        if (moved.size() != rows.size()) {
            throw new IgnoredWriteException(table.relation().fullName());
        }
        return byPlace(moved);
    }

    private static Map<Place, RowVersion> byPlace(List<RowVersion> rows) {
        Map<Place, RowVersion> byPlace = new HashMap<>();
        rows.forEach(row -> byPlace.put(Place.of(row), row));
        return byPlace;
    }

    private void announce(Map<Place, RowVersion> moved) {
        List<String> waiting = locks.held().stream()
                .map(PlannedChange::row)
                .filter(before -> before.isAbsent() || !ActionRules.waits(state(before.values())))
                .map(before -> after(moved, before))
                .filter(after -> !after.isAbsent() && ActionRules.waits(state(after.values())))
                .map(RowVersion::job)
                .toList();
        if (plan.isUndo()) {
            writes.sendNotice(plan.statements().action(ActionType.REQUEUE), waiting);
        }
        MappedTable outbox = plan.queue().deliveringOutbox();
        if (outbox != null && !waiting.isEmpty() && writes.announce(outbox, waiting) != waiting.size()) {
            throw new IgnoredWriteException(outbox.relation().fullName());
        }
    }

    private JobState state(RowValues job) {
        return plan.queue().jobs().stateOf(job.state());
    }

    private static List<JobChange.Pages> folded(List<RowVersion> pages, Map<Place, RowVersion> moved, long jobVersion) {
        Map<Alike, List<RowVersion>> groups = new LinkedHashMap<>();
        for (RowVersion page : pages) {
            RowVersion after = after(moved, page);
            groups.computeIfAbsent(new Alike(page.values(), after.values()), _ -> new ArrayList<>())
                    .add(after);
        }
        List<JobChange.Pages> folded = new ArrayList<>();
        groups.forEach((alike, rows) -> folded.add(new JobChange.Pages(
                alike.before(),
                alike.after(),
                rows.stream().map(RowVersion::page).toList(),
                rows.stream()
                        .map(RowVersion::version)
                        .filter(version -> version != jobVersion)
                        .distinct()
                        .toList())));
        return folded;
    }

    private static RowVersion after(Map<Place, RowVersion> moved, RowVersion before) {
        return Objects.requireNonNull(moved.get(Place.of(before)));
    }
}
