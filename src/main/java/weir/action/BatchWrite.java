package weir.action;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import weir.connect.Transaction;
import weir.mapping.MappedQueue;
import weir.mapping.MappedTable;
import weir.queue.JobState;

/** Changes the locked jobs of one batch with their pages and outbox rows: all of them, or it throws. */
final class BatchWrite {
    /** The database passed over a row with no error, as a trigger or a rule can. */
    static final class Ignored extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Ignored(String table) {
            super("A trigger, rule or policy on " + table + " ignored the change. Ask the database's owner why.");
        }
    }

    private record Place(String job, long page) {
        static Place of(Row row) {
            return new Place(row.job(), row.page());
        }
    }

    private record Alike(Marks before, Marks after) {}

    private final Transaction transaction;
    private final MappedQueue queue;
    private final Locks locks;

    BatchWrite(Transaction transaction, MappedQueue queue, Locks locks) {
        this.transaction = transaction;
        this.queue = queue;
        this.locks = locks;
    }

    List<JobChange> write(Move pageMove) {
        Map<Place, Row> jobs = moveJobs();
        Map<Place, Row> pages = movePages(pageMove);
        List<JobChange> changes = new ArrayList<>();
        for (Step step : locks.held()) {
            Row after = after(jobs, step.row());
            changes.add(new JobChange(
                    step.job(),
                    step.document(),
                    step.row().version(),
                    after.version(),
                    step.row().marks(),
                    after.marks(),
                    folded(locks.pagesOf(step), pages)));
        }
        announce(changes);
        return changes;
    }

    /** What an undo writes. A lease is never handed back: its worker has been shut out, and must stay so. */
    static Marks restorable(MappedTable table, Marks before) {
        if (table.stateOf(before.state()) != JobState.RUNNING) {
            return before;
        }
        return new Marks(
                Writes.value(table, JobState.QUEUED),
                before.attempt(),
                before.maxAttempts(),
                null,
                before.readyAt(),
                before.finishedAt());
    }

    private Map<Place, Row> moveJobs() {
        Map<Place, Row> moved = new HashMap<>();
        locks.held().stream().collect(Collectors.groupingBy(Step::move)).forEach((move, steps) -> {
            List<Marks> restored = steps.stream()
                    .map(Step::undone)
                    .filter(Objects::nonNull)
                    .map(change -> restorable(queue.jobs(), change.before()))
                    .toList();
            moved.putAll(move(queue.jobs(), move, steps.stream().map(Step::row).toList(), restored));
        });
        return moved;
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
        locks.held().stream()
                .map(Step::undone)
                .filter(Objects::nonNull)
                .forEach(change -> change.pages()
                        .forEach(alike -> alike.numbers()
                                .forEach(number -> earlier.put(
                                        new Place(change.job(), number), restorable(table, alike.before())))));
        List<Marks> restored = move == Move.RESTORE
                ? rows.stream()
                        .map(row -> earlier.getOrDefault(Place.of(row), row.marks()))
                        .toList()
                : List.of();
        return move(table, move, rows, restored);
    }

    private Map<Place, Row> move(MappedTable table, Move move, List<Row> rows, List<Marks> restored) {
        List<Row> moved = Writes.move(transaction, table, move, rows, restored);
        if (moved.size() != rows.size()) {
            throw new Ignored(table.relation().fullName());
        }
        Map<Place, Row> byPlace = new HashMap<>();
        moved.forEach(row -> byPlace.put(Place.of(row), row));
        return byPlace;
    }

    private void announce(List<JobChange> changes) {
        MappedTable outbox = queue.outbox();
        if (outbox == null || !queue.mapping().outboxDelivers()) {
            return;
        }
        List<String> waiting = changes.stream()
                .filter(change -> waits(change.after()) && !waits(change.before()))
                .map(JobChange::job)
                .toList();
        if (!waiting.isEmpty() && Writes.announce(transaction, outbox, waiting) != waiting.size()) {
            throw new Ignored(outbox.relation().fullName());
        }
    }

    private boolean waits(Marks job) {
        JobState state = queue.jobs().stateOf(job.state());
        return state == JobState.QUEUED || state == JobState.SCHEDULED;
    }

    private static List<JobChange.Pages> folded(List<Row> pages, Map<Place, Row> moved) {
        Map<Alike, List<Long>> numbers = new LinkedHashMap<>();
        for (Row page : pages) {
            numbers.computeIfAbsent(new Alike(page.marks(), after(moved, page).marks()), _ -> new ArrayList<>())
                    .add(page.page());
        }
        List<JobChange.Pages> folded = new ArrayList<>();
        numbers.forEach((alike, list) -> folded.add(new JobChange.Pages(alike.before(), alike.after(), list)));
        return folded;
    }

    private static Row after(Map<Place, Row> moved, Row before) {
        return Objects.requireNonNull(moved.get(Place.of(before)));
    }
}
