package weir.action;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.browse.Condition;
import weir.connect.Sql;
import weir.connect.Transaction;
import weir.mapping.Field;
import weir.mapping.MappedAction;
import weir.mapping.MappedQueue;
import weir.mapping.MappedTable;
import weir.mapping.Relation;

/**
 * The rows of a batch that could be locked at once and are still as previewed.
 *
 * @param transaction the id under which the server remembers whether the batch committed
 * @param pages by their job's key
 * @param files the jobs' file names, by key
 */
record Locks(
        long transaction,
        List<Step> held,
        Map<String, List<Row>> pages,
        Map<String, String> files,
        Map<String, Skip> skipped) {
    private static final Sql JOBS = Sql.load(Locks.class, "lock-jobs");
    private static final Sql PAGES = Sql.load(Locks.class, "lock-pages");

    private record Found(@Nullable Long held, long read, boolean barred) {}

    /** Throws if the connection no longer leads to the place that was previewed. */
    static Locks take(Transaction transaction, Plan plan, QueueId place, List<Step> steps) {
        MappedQueue queue = plan.queue();
        Map<String, Found> found = new HashMap<>();
        Map<String, String> files = new HashMap<>();
        long id = transaction
                .query(statement(queue, plan.action()))
                .bindArray("keys", String.class, keys(steps))
                .reduceResultSet(0L, (_, row, _) -> {
                    place.requireStillReached(row.getString("started"), row.getString("oids"));
                    String job = row.getString("job");
                    if (job != null) {
                        found.put(
                                job,
                                new Found(
                                        row.getObject("held_version", Long.class),
                                        row.getLong("read_version"),
                                        row.getBoolean("barred")));
                        files.put(job, row.getString("file"));
                    }
                    return row.getLong("transaction");
                });
        Map<String, Skip> skipped = new LinkedHashMap<>();
        List<Step> held = new ArrayList<>();
        for (Step step : steps) {
            Found job = found.get(step.job());
            if (job == null && step.row().isAbsent()) {
                held.add(step);
            } else if (job == null) {
                skipped.put(step.job(), Skip.GONE);
            } else if ((job.held() == null ? job.read() : job.held())
                    != step.row().version()) {
                skipped.put(step.job(), Skip.MOVED);
            } else if (job.held() == null) {
                skipped.put(step.job(), locked(queue.jobs()));
            } else if (job.barred()) {
                skipped.put(step.job(), Skip.BARRED);
            } else {
                held.add(step);
            }
        }
        // A statement of its own, so that it sees every outbox row that was committed before the jobs were locked.
        plan.statements()
                .unpublished(
                        transaction, keys(held.stream().filter(Step::announced).toList()))
                .forEach(job -> skipped.put(job, Skip.UNPUBLISHED));
        Map<String, List<Row>> pages = lockPages(
                transaction,
                queue,
                plan.isUndo() ? PageChoice.writtenBy(queue, Step.undone(held)) : plan.pageChoice(),
                held,
                skipped);
        held.removeIf(step -> skipped.containsKey(step.job()));
        return new Locks(id, held, pages, files, skipped);
    }

    List<Row> pagesOf(Step step) {
        return pages.getOrDefault(step.job(), List.of());
    }

    static String statement(MappedQueue queue, MappedAction action) {
        return JOBS.with(Row.fragments(queue.jobs()))
                .with("wanted", queue.jobs().keyIn(":keys"))
                .with("first_skip", action.firstSkip())
                .with("file_name", queue.tableOf(Field.FILE_NAME).sql(Field.FILE_NAME))
                .with("document_join", queue.documentJoin())
                .with("oids", Access.oids(queue))
                .text();
    }

    /** Adds to the skipped those jobs whose pages cannot all be had. */
    private static Map<String, List<Row>> lockPages(
            Transaction transaction, MappedQueue queue, PageChoice choice, List<Step> held, Map<String, Skip> skipped) {
        MappedTable table = queue.pages();
        List<Step> paged = held.stream().filter(step -> step.pages() > 0).toList();
        if (table == null || paged.isEmpty()) {
            return Map.of();
        }
        Map<String, List<Row>> pages = transaction
                .query(PAGES.with(Row.fragments(table))
                        .with(Map.of(
                                "jobs", queue.jobs().from(),
                                "key", queue.jobs().sql(Field.KEY),
                                "alias", table.alias(),
                                "changing", choice.changing()))
                        .text())
                .bindArray("keys", String.class, keys(paged))
                .map((row, _) -> Row.read(row))
                .collect(Collectors.groupingBy(Row::job));
        Map<String, Step> lacking = new HashMap<>();
        for (Step step : paged) {
            List<Row> locked = pages.getOrDefault(step.job(), List.of());
            if (!step.previewed(
                    locked.size(), locked.stream().mapToLong(Row::version).sum())) {
                lacking.put(step.job(), step);
                skipped.put(step.job(), Skip.MOVED);
            } else if (!step.hasItsPagesAmong(locked)) {
                skipped.put(step.job(), Skip.MOVED);
            }
        }
        if (!lacking.isEmpty()) {
            // Where a plain read finds the pages that the locking read did not, someone holds them.
            for (Seen job : Seen.among(transaction, queue, choice, Condition.keys(queue, lacking.keySet()))) {
                Step step = lacking.get(job.row().job());
                if (step != null
                        && step.previewed(job.pages().changing(), job.pages().versions())) {
                    skipped.put(step.job(), locked(table));
                }
            }
        }
        return pages;
    }

    /** A locking read passes over the rows that a policy forbids just as silently as over locked ones. */
    private static Skip locked(MappedTable table) {
        return table.relation().rowSecurity() == Relation.RowSecurity.OFF ? Skip.LOCKED : Skip.LOCKED_OR_DENIED;
    }

    static List<String> keys(List<Step> steps) {
        return steps.stream().map(Step::job).toList();
    }
}
