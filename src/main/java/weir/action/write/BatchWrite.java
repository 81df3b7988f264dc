package weir.action.write;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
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
import weir.db.Transaction;
import weir.db.catalog.Relation;
import weir.mapping.action.MappedAction;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.JobState;
import weir.model.UsageException;

/** Changes the locked jobs of one batch with their pages and outbox rows: all of them, or it throws. */
final class BatchWrite {
    private record Place(String job, long page) {
        static Place of(RowVersion row) {
            return new Place(row.job(), row.page());
        }
    }

    private record Alike(RowValues before, RowValues after) {}

    private final Transaction transaction;
    private final ActionPlan plan;
    private final MappedQueue queue;
    private final BatchLocks locks;
    private final RowWriter writes;
    private final boolean triggers;

    /** Where the tables have triggers, rows are read again after they are written. */
    BatchWrite(Transaction transaction, ActionPlan plan, BatchLocks locks, boolean triggers) {
        this.triggers = triggers;
        this.transaction = transaction;
        this.plan = plan;
        this.queue = plan.queue();
        this.locks = locks;
        this.writes = new RowWriter(transaction, plan.statements());
    }

    List<JobChange> write() {
        List<Relation.Column> kept = kept();
        Map<String, ColumnTexts> cellsBefore = cells(kept);
        Map<Place, RowVersion> jobs = moveJobs();
        Map<Place, RowVersion> pages = movePages(plan.pageSelection().move());
        announce(jobs);
        if (triggers) {
            writes.runDeferredTriggers();
            jobs = byPlace(current(queue.jobs(), List.copyOf(jobs.values())));
            MappedTable table = queue.pages();
            pages = table == null ? pages : byPlace(current(table, List.copyOf(pages.values())));
        }
        Map<String, ColumnTexts> cellsAfter = cells(kept);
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
                    ColumnTexts.changed(kept, cellsBefore.get(planned.job()), cellsAfter.get(planned.job()))));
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

    private Map<String, ColumnTexts> cells(List<Relation.Column> kept) {
        Map<String, ColumnTexts> cells = new HashMap<>();
        if (!kept.isEmpty()) {
            ColumnTexts.read(transaction, queue.jobs(), BatchLocks.keys(locks.held()), kept)
                    .forEach(job -> {
                        if (cells.put(job.row().job(), job) != null) {
                            throw new UsageException("Several rows of " + queue.name() + " have the key "
                                    + job.row().job() + ". Give the mapping a key that is unique.");
                        }
                    });
        }
        return cells;
    }

    private Map<Place, RowVersion> moveJobs() {
        Map<Place, RowVersion> moved = new HashMap<>();
        locks.held().stream()
                .collect(Collectors.groupingBy(PlannedChange::move))
                .forEach((move, alike) -> {
                    MappedAction action = plan.action(move);
                    writes.sendNotice(action, BatchLocks.keys(alike));
                    List<RowVersion> rows =
                            alike.stream().map(PlannedChange::row).toList();
                    moved.putAll(moveJobs(
                            move,
                            action,
                            moved.isEmpty() ? rows : current(queue.jobs(), rows),
                            StatementParameters.Earlier.of(queue.jobs(), alike)));
                });
        // Restoring the mapping's columns can make a job running again, with no worker. Such a job is requeued.
        List<RowVersion> leased = moved.values().stream()
                .filter(job -> !job.isAbsent() && state(job.values()) == JobState.RUNNING && plan.isUndo())
                .toList();
        if (!leased.isEmpty()) {
            moved.putAll(moveJobs(
                    Move.REVIVE,
                    plan.statements().action(ActionType.REQUEUE),
                    current(queue.jobs(), leased),
                    List.of()));
        }
        return moved;
    }

    private Map<Place, RowVersion> moveJobs(
            Move move, MappedAction action, List<RowVersion> rows, List<StatementParameters.Earlier> earlier) {
        List<RowVersion> moved = writes.moveJobs(move, action, rows, earlier).stream()
                .filter(job -> job.isAbsent() ? move == Move.DELETE : move.isMade(queue.jobs(), state(job.values())))
                .toList();
        return all(queue.jobs(), rows, moved);
    }

    private Map<Place, RowVersion> movePages(Move move) {
        MappedTable table = queue.pages();
        List<RowVersion> rows = locks.held().stream()
                .flatMap(planned -> locks.pagesOf(planned).stream())
                .toList();
        if (table == null || rows.isEmpty()) {
            return Map.of();
        }
        Map<Place, RowValues> earlier = new HashMap<>();
        PlannedChange.undone(locks.held())
                .forEach(change -> change.pages()
                        .forEach(alike -> alike.numbers()
                                .forEach(number -> earlier.put(
                                        new Place(change.job(), number),
                                        StatementParameters.restorable(table, alike.before())))));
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
        MappedTable outbox = queue.deliveringOutbox();
        if (outbox != null && !waiting.isEmpty() && writes.announce(outbox, waiting) != waiting.size()) {

            throw new IgnoredWriteException(outbox.relation().fullName());
        }
    }

    private JobState state(RowValues job) {
        return queue.jobs().stateOf(job.state());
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
