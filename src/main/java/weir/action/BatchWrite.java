package weir.action;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import weir.connect.Transaction;
import weir.mapping.MappedAction;
import weir.mapping.MappedQueue;
import weir.mapping.MappedTable;
import weir.mapping.Relation;
import weir.queue.JobState;
import weir.queue.UsageException;

/** Changes the locked jobs of one batch with their pages and outbox rows: all of them, or it throws. */
final class BatchWrite {
    private record Place(String job, long page) {
        static Place of(Row row) {
            return new Place(row.job(), row.page());
        }
    }

    private record Alike(Marks before, Marks after) {}

    private final Transaction transaction;
    private final Plan plan;
    private final MappedQueue queue;
    private final Locks locks;
    private final Writes writes;
    private final boolean triggers;

    /** Where the tables have triggers, rows are read again after they are written. */
    BatchWrite(Transaction transaction, Plan plan, Locks locks, boolean triggers) {
        this.triggers = triggers;
        this.transaction = transaction;
        this.plan = plan;
        this.queue = plan.queue();
        this.locks = locks;
        this.writes = new Writes(transaction, plan.statements());
    }

    List<JobChange> write() {
        List<Relation.Column> kept = kept();
        Map<String, Cells> cellsBefore = cells(kept);
        Map<Place, Row> jobs = moveJobs();
        Map<Place, Row> pages = movePages(plan.pageChoice().move());
        announce(jobs);
        if (triggers) {
            writes.runDeferredTriggers();
            jobs = byPlace(current(queue.jobs(), List.copyOf(jobs.values())));
            MappedTable table = queue.pages();
            pages = table == null ? pages : byPlace(current(table, List.copyOf(pages.values())));
        }
        Map<String, Cells> cellsAfter = cells(kept);
        List<JobChange> changes = new ArrayList<>();
        for (Step step : locks.held()) {
            Row after = after(jobs, step.row());
            changes.add(new JobChange(
                    step.job(),
                    step.document(),
                    step.row().isAbsent() && step.undone() != null
                            ? step.undone().file()
                            : locks.files().get(step.job()),
                    step.row().version(),
                    after.version(),
                    step.row().marks(),
                    after.marks(),
                    folded(locks.pagesOf(step), pages, after.version()),
                    Cells.changed(kept, cellsBefore.get(step.job()), cellsAfter.get(step.job()))));
        }
        return changes;
    }

    /**
     * Those rows, which this transaction holds, as its triggers have left them. An AFTER trigger's write is not in what
     * an UPDATE returns, and has a version of its own if it ran in an EXCEPTION block. A row that a trigger has deleted
     * or moved to another state stays as given, so that an undo finds it moved.
     */
    private List<Row> current(MappedTable table, List<Row> rows) {
        if (!triggers || rows.isEmpty()) {
            return rows;
        }
        Map<Place, Row> now = byPlace(writes.read(table, rows));
        return rows.stream()
                .map(row -> {
                    Row fresh = now.getOrDefault(Place.of(row), row);
                    boolean sameState = table.stateOf(fresh.marks().state())
                            == table.stateOf(row.marks().state());
                    return sameState && !row.isAbsent() ? fresh : row;
                })
                .toList();
    }


    private List<Relation.Column> kept() {
        return switch (locks.held().getFirst().move()) {
            case DELETE, REINSERT -> plan.statements().action(ActionKind.CANCEL).kept();
            case RESTORE -> plan.statements().actions().restorable();
            default -> plan.action().kept();
        };
    }

    private Map<String, Cells> cells(List<Relation.Column> kept) {
        Map<String, Cells> cells = new HashMap<>();
        if (!kept.isEmpty()) {
            Cells.read(transaction, queue.jobs(), Locks.keys(locks.held()), kept)
                    .forEach(job -> {
                        if (cells.put(job.row().job(), job) != null) {
                            throw new UsageException("Several rows of " + queue.name() + " have the key "
                                    + job.row().job() + ". Give the mapping a key that is unique.");
                        }
                    });
        }
        return cells;
    }

    private Map<Place, Row> moveJobs() {
        Map<Place, Row> moved = new HashMap<>();
        locks.held().stream().collect(Collectors.groupingBy(Step::move)).forEach((move, steps) -> {
            MappedAction action = plan.action(move);
            writes.sendNotice(action, Locks.keys(steps));
            List<Row> rows = steps.stream().map(Step::row).toList();
            moved.putAll(moveJobs(
                    move,
                    action,
                    moved.isEmpty() ? rows : current(queue.jobs(), rows),
                    StatementParameters.Earlier.of(queue.jobs(), steps)));
        });
        // An undo that has brought a lease back with the mapping's columns takes it away as a requeue would.
        List<Row> leased = moved.values().stream()
                .filter(job -> !job.isAbsent() && state(job.marks()) == JobState.RUNNING && plan.isUndo())
                .toList();
        if (!leased.isEmpty()) {
            moved.putAll(moveJobs(
                    Move.REVIVE,
                    plan.statements().action(ActionKind.REQUEUE),
                    current(queue.jobs(), leased),
                    List.of()));
        }
        return moved;
    }

    private Map<Place, Row> moveJobs(Move move, MappedAction action, List<Row> rows, List<StatementParameters.Earlier> earlier) {
        List<Row> moved = writes.moveJobs(move, action, rows, earlier).stream()
                .filter(job -> isAsPromised(move, job))
                .toList();
        return all(queue.jobs(), rows, moved);
    }

    /** A mapping's SQL or a trigger may write the row and yet leave the job somewhere else. */
    private boolean isAsPromised(Move move, Row job) {
        if (job.isAbsent()) {
            return move == Move.DELETE;
        }
        return switch (move) {
            case REVIVE -> Rules.waits(state(job.marks()));
            case CANCEL -> state(job.marks()) == Rules.cancelled(queue.jobs());
            case DELETE -> false;
            case PAUSE, KEEP, RESTORE, REINSERT -> true;
        };
    }

    private Map<Place, Row> movePages(Move move) {
        MappedTable table = queue.pages();
        List<Row> rows = locks.held().stream()
                .flatMap(step -> locks.pagesOf(step).stream())
                .toList();
        if (table == null || rows.isEmpty()) {
            return Map.of();
        }
        Map<Place, Marks> earlier = new HashMap<>();
        Step.undone(locks.held())
                .forEach(change -> change.pages()
                        .forEach(alike -> alike.numbers()
                                .forEach(number -> earlier.put(
                                        new Place(change.job(), number), StatementParameters.restorable(table, alike.before())))));
        List<StatementParameters.Earlier> restored = move == Move.RESTORE
                ? rows.stream()
                        .map(row -> new StatementParameters.Earlier(earlier.getOrDefault(Place.of(row), row.marks()), Map.of()))
                        .toList()
                : List.of();
        return all(table, rows, writes.movePages(table, move, current(table, rows), restored));
    }

    private static Map<Place, Row> all(MappedTable table, List<Row> rows, List<Row> moved) {
        if (moved.size() != rows.size()) {
            throw new Ignored(table.relation().fullName());
        }
        return byPlace(moved);
    }

    private static Map<Place, Row> byPlace(List<Row> rows) {
        Map<Place, Row> byPlace = new HashMap<>();
        rows.forEach(row -> byPlace.put(Place.of(row), row));
        return byPlace;
    }

    private void announce(Map<Place, Row> moved) {
        List<String> waiting = locks.held().stream()
                .map(Step::row)
                .filter(before -> before.isAbsent() || !Rules.waits(state(before.marks())))
                .map(before -> after(moved, before))
                .filter(after -> !after.isAbsent() && Rules.waits(state(after.marks())))
                .map(Row::job)
                .toList();
        if (plan.isUndo()) {
            writes.sendNotice(plan.statements().action(ActionKind.REQUEUE), waiting);
        }
        MappedTable outbox = queue.outbox();
        if (outbox != null
                && queue.mapping().outboxDelivers()
                && !waiting.isEmpty()
                && writes.announce(outbox, waiting) != waiting.size()) {
            throw new Ignored(outbox.relation().fullName());
        }
    }

    private JobState state(Marks job) {
        return queue.jobs().stateOf(job.state());
    }

    private static List<JobChange.Pages> folded(List<Row> pages, Map<Place, Row> moved, long jobVersion) {
        Map<Alike, List<Row>> groups = new LinkedHashMap<>();
        for (Row page : pages) {
            Row after = after(moved, page);
            groups.computeIfAbsent(new Alike(page.marks(), after.marks()), _ -> new ArrayList<>())
                    .add(after);
        }
        List<JobChange.Pages> folded = new ArrayList<>();
        groups.forEach((alike, rows) -> folded.add(new JobChange.Pages(
                alike.before(),
                alike.after(),
                rows.stream().map(Row::page).toList(),
                rows.stream()
                        .map(Row::version)
                        .filter(version -> version != jobVersion)
                        .distinct()
                        .toList())));
        return folded;
    }

    private static Row after(Map<Place, Row> moved, Row before) {
        return Objects.requireNonNull(moved.get(Place.of(before)));
    }
}
