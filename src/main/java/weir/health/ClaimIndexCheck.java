package weir.health;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.db.Transaction;
import weir.mapping.index.Indexes;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.model.JobState;
import weir.sql.Sql;

/**
 * Whether an index serves the workers' claim. Weir does not have their query, so it looks for each kind of index that
 * a claim can use.
 *
 * @param byState the table is partitioned by state, so that a state's rows already lie apart
 */
record ClaimIndexCheck(MappedQueue queue, Indexes indexes, boolean byState) {
    boolean findsQueuedJobs(Transaction transaction) {
        MappedTable jobs = queue.jobs();
        return ordersUnfinishedJobs()
                || reaches(transaction, jobs.inStates(List.of(JobState.QUEUED)))
                || (jobs.isColumn(Field.STATE)
                        && indexes.everyPartitionHas(index -> holdsClaimableJobs(transaction, index.condition())));
    }

    boolean findsExpiredLeases(Transaction transaction) {
        return reaches(transaction, queue.leaseExpired());
    }

    /** The time by which workers take jobs. */
    Field order() {
        return queue.capabilities().schedulesJobs() ? Field.READY_AT : Field.ENQUEUED_AT;
    }

    private boolean reaches(Transaction transaction, String predicate) {
        // In a partition of waiting jobs, an index on the time alone is a claim index.
        String inOrder = byState ? " AND " + queue.jobs().sql(Field.ENQUEUED_AT) + " <= now()" : "";
        return indexes.leadWith(Field.STATE)
                || indexes.leadWith(Field.QUEUE, Field.STATE)
                || indexes.reach(transaction, predicate + inOrder);
    }

    /** Where finished jobs are deleted there is nothing to step over, and a claim needs only the order of the rest. */
    private boolean ordersUnfinishedJobs() {
        MappedTable jobs = queue.jobs();
        return queue.capabilities().retention().deletesFinished()
                && jobs.isColumn(order())
                && indexes.everyPartitionHas(index ->
                        index.plainColumns().contains(jobs.definition(order()).name()));
    }

    /**
     * Whether a partial index keeps queued jobs and leaves finished ones out. It may also leave out those that are held
     * back, as pg-boss's does with {@code NOT blocked}, which the planner would not accept for all queued jobs. A
     * condition on any other column means an index of some jobs only.
     */
    private boolean holdsClaimableJobs(Transaction transaction, String condition) {
        MappedTable jobs = queue.jobs();
        String state = jobs.definition(Field.STATE).name();
        Set<String> named = jobs.columnsIn(condition);
        if (!named.contains(state) || !decidingColumns().containsAll(named)) {
            return false;
        }
        // With the other columns unknown, the condition is false only where the state rules a row out.
        String row = jobs.relation().columns().stream()
                .filter(column -> named.contains(column.name()))
                .map(column -> "CAST(" + (column.name().equals(state) ? "tried.value" : "NULL") + " AS " + column.type()
                        + ") AS " + Sql.identifier(column.name()))
                .collect(Collectors.joining(", "));
        List<String> queued = jobs.valuesOf(List.of(JobState.QUEUED));
        List<String> admitted = transaction
                .query("SELECT tried.value FROM unnest(:values) AS tried (value) WHERE (SELECT ("
                        + condition.replaceAll("('[^']*'|\"[^\"]*\")|(\\?)", "$1$2$2") + ") IS NOT FALSE FROM (SELECT "
                        + row + ") job)")
                .bindArray("values", String.class, jobs.valuesOf(List.of(JobState.QUEUED, JobState.DONE)))
                .mapTo(String.class)
                .list();
        return Set.copyOf(admitted).equals(Set.copyOf(queued));
    }

    /** Those that say whether a job can be claimed. Of the columns in {@code held_by}, only a flag does. */
    private Set<String> decidingColumns() {
        MappedTable jobs = queue.jobs();
        Set<String> deciding = new HashSet<>(jobs.columnsIn(
                Stream.of(Field.STATE, Field.READY_AT, Field.LEASE_EXPIRES, Field.ATTEMPT, Field.MAX_ATTEMPTS)
                        .map(jobs::sql)
                        .collect(Collectors.joining(" ", "", " " + jobs.filter()))));
        Set<String> holding = jobs.columnsIn(jobs.sql(Field.HELD_BY));
        jobs.relation().columns().stream()
                .filter(column -> column.type().equals("boolean") && holding.contains(column.name()))
                .forEach(column -> deciding.add(column.name()));
        return deciding;
    }
}
