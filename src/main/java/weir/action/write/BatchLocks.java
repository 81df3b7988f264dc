package weir.action.write;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.action.journal.ActionPlace;
import weir.action.journal.ServerAccess;
import weir.action.journal.SkipReason;
import weir.action.preview.ActionPlan;
import weir.action.rules.PageSelection;
import weir.action.rules.PlannedChange;
import weir.action.rules.PreviewedJob;
import weir.action.rules.RowVersion;
import weir.db.Transaction;
import weir.db.catalog.Relation;
import weir.mapping.action.MappedAction;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.scan.Condition;
import weir.sql.Sql;

/**
 * The rows of a batch that could be locked at once and are still as previewed.
 *
 * @param transaction the id under which the server remembers whether the batch committed
 * @param pages by their job's key
 * @param files the jobs' file names, by key
 */
record BatchLocks(
        long transaction,
        List<PlannedChange> held,
        Map<String, List<RowVersion>> pages,
        Map<String, String> files,
        Map<String, SkipReason> skipped) {
    private static final Sql JOBS = Sql.load(BatchLocks.class, "lock-jobs");
    private static final Sql PAGES = Sql.load(BatchLocks.class, "lock-pages");

    private record Found(@Nullable Long held, long read, boolean barred) {}

    /** Throws if the connection no longer leads to the place that was previewed. */
    static BatchLocks take(Transaction transaction, ActionPlan plan, ActionPlace place, List<PlannedChange> changes) {
        MappedQueue queue = plan.queue();
        Map<String, Found> found = new HashMap<>();
        Map<String, String> files = new HashMap<>();
        long id = transaction
                .query(statement(queue, plan.action()))
                .bindArray("keys", String.class, keys(changes))
                .reduceResultSet(0L, (_, row, _) -> {
                    place.requireStillReached(row.getString("started"), row.getString("oids"));
                    String job = row.getString("job");
                    if (job != null) {
                        Long version = row.getObject("held_version", Long.class);
                        found.put(job, new Found(version, row.getLong("read_version"), row.getBoolean("barred")));
                        files.put(job, row.getString("file"));
                    }
                    return row.getLong("transaction");
                });
        Map<String, SkipReason> skipped = new LinkedHashMap<>();
        List<PlannedChange> held = new ArrayList<>();
        for (PlannedChange change : changes) {
            Found job = found.get(change.job());
            if (job == null && change.row().isAbsent()) {
                held.add(change);
            } else if (job == null) {
                skipped.put(change.job(), SkipReason.GONE);
            } else if ((job.held() == null ? job.read() : job.held())
                    != change.row().version()) {
                skipped.put(change.job(), SkipReason.MOVED);
            } else if (job.held() == null) {
                skipped.put(change.job(), locked(queue.jobs()));
            } else if (job.barred()) {
                skipped.put(change.job(), SkipReason.BARRED);
            } else {
                held.add(change);
            }
        }
        // A statement of its own, so that it sees every outbox row that was committed before the jobs were locked.
        List<String> announced =
                keys(held.stream().filter(PlannedChange::announced).toList());
        plan.statements().unpublished(transaction, announced).forEach(job -> skipped.put(job, SkipReason.UNPUBLISHED));
        PageSelection selection =
                plan.isUndo() ? PageSelection.writtenBy(queue, PlannedChange.undone(held)) : plan.pageSelection();
        Map<String, List<RowVersion>> pages = lockPages(transaction, queue, selection, held, skipped);
        held.removeIf(change -> skipped.containsKey(change.job()));
        return new BatchLocks(id, held, pages, files, skipped);
    }

    List<RowVersion> pagesOf(PlannedChange change) {
        return pages.getOrDefault(change.job(), List.of());
    }

    static String statement(MappedQueue queue, MappedAction action) {
        return JOBS.with(RowVersion.fragments(queue.jobs()))
                .with("wanted", queue.jobs().keyIn(":keys"))
                .with("first_skip", action.firstSkip())
                .with("file_name", queue.tableOf(Field.FILE_NAME).sql(Field.FILE_NAME))
                .with("document_join", queue.documentJoin())
                .with("this_server", thisServer(queue))
                .text();
    }

    static String thisServer(MappedQueue queue) {
        return Sql.load(BatchLocks.class, "this-server")
                .with("oids", ServerAccess.oids(queue))
                .text()
                .strip();
    }

    /** Adds to the skipped those jobs whose pages cannot all be locked. */
    private static Map<String, List<RowVersion>> lockPages(
            Transaction transaction,
            MappedQueue queue,
            PageSelection selection,
            List<PlannedChange> held,
            Map<String, SkipReason> skipped) {
        MappedTable table = queue.pages();
        List<PlannedChange> paged =
                held.stream().filter(change -> change.pages() > 0).toList();
        if (table == null || paged.isEmpty()) {
            return Map.of();
        }
        Map<String, List<RowVersion>> pages = transaction
                .query(PAGES.with(RowVersion.fragments(table))
                        .with(Map.of(
                                "jobs", queue.jobs().from(),
                                "key", queue.jobs().sql(Field.KEY),
                                "alias", table.alias(),
                                "changing", selection.changing())))
                .bindArray("keys", String.class, keys(paged))
                .map((row, _) -> RowVersion.read(row))
                .collect(Collectors.groupingBy(RowVersion::job));
        Map<String, PlannedChange> lacking = new HashMap<>();
        for (PlannedChange change : paged) {
            List<RowVersion> locked = pages.getOrDefault(change.job(), List.of());
            if (!change.previewed(
                    locked.size(),
                    locked.stream().mapToLong(RowVersion::version).sum())) {
                lacking.put(change.job(), change);
                skipped.put(change.job(), SkipReason.MOVED);
            } else if (!change.hasItsPagesAmong(locked)) {
                skipped.put(change.job(), SkipReason.MOVED);
            }
        }
        if (!lacking.isEmpty()) {
            // Where a plain read finds the pages that the locking read did not, someone holds them.
            for (PreviewedJob job : PreviewedJob.among(
                    transaction, queue, selection, MappedAction.PLAIN, Condition.keys(queue, lacking.keySet()))) {
                PlannedChange change = lacking.get(job.key());
                if (change != null
                        && change.previewed(job.pages().changing(), job.pages().versions())) {
                    skipped.put(change.job(), locked(table));
                }
            }
        }
        return pages;
    }

    /** A locking read passes over the rows that a policy forbids just as silently as over locked ones. */
    private static SkipReason locked(MappedTable table) {
        return table.relation().rowSecurity() == Relation.RowSecurity.OFF
                ? SkipReason.LOCKED
                : SkipReason.LOCKED_OR_DENIED;
    }

    static List<String> keys(List<PlannedChange> changes) {
        return changes.stream().map(PlannedChange::job).toList();
    }
}
