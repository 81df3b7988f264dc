package weir.monitor.totals;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.mapping.resolve.MappedQueue;
import weir.model.Field;
import weir.model.JobState;
import weir.monitor.tracking.EnqueueSpan;
import weir.monitor.tracking.JobCounter;
import weir.monitor.tracking.JobGroup;
import weir.monitor.tracking.TransactionSnapshot;
import weir.scan.IndexWalker;
import weir.sql.Sql;

/**
 * Counts the finished rows, and those of unmapped states, through the index on state and enqueue time, within one poll.
 */
final class FinishedRows {
    private static final int MAX_VALUES = 100;

    /** A span to count, and the width of the buckets to count it in. */
    record Request(EnqueueSpan span, long bucketSeconds) {}

    private final Transaction transaction;
    private final MappedQueue queue;
    private final List<String> values;

    private FinishedRows(Transaction transaction, MappedQueue queue, List<String> values) {
        this.transaction = transaction;
        this.queue = queue;
        this.values = values;
    }

    /** Finds which values the state column holds now: the index serves only statements that name them. */
    static FinishedRows in(Transaction transaction, MappedQueue queue) {
        List<String> values = new ArrayList<>();
        transaction
                .query(statement(queue, "state-values").text())
                .bind("most", MAX_VALUES + 1)
                .reduceResultSet(values, (found, row, _) -> {
                    if (row.getBoolean("stray")) {
                        throw new JobCounter.Unsuited("some rows have no state or no enqueue time");
                    }
                    found.add(row.getString("value"));
                    return found;
                });
        if (values.size() > MAX_VALUES) {
            throw new JobCounter.Unsuited("the state column holds more than " + MAX_VALUES + " different values");
        }
        values.removeAll(queue.jobs().valuesOf(JobState.UNFINISHED));
        return new FinishedRows(transaction, queue, values);
    }

    List<String> values() {
        return values;
    }

    /** The groups of each request, in order. Each tells how many of its rows were written since an earlier poll. */
    List<List<JobGroup>> count(List<Request> requests, @Nullable TransactionSnapshot since) {
        List<List<JobGroup>> groups = new ArrayList<>();
        requests.forEach(_ -> groups.add(new ArrayList<>()));
        Sql sql = statement(queue, "finished").with("written_since", since == null ? "false" : since.writtenSince());
        return transaction
                .query(sql.text())
                .bindArray("values", String.class, values)
                .bindArray(
                        "froms",
                        Double.class,
                        each(
                                requests,
                                request -> EnqueueSpan.epoch(request.span().from())))
                .bindArray(
                        "tos",
                        Double.class,
                        each(
                                requests,
                                request -> EnqueueSpan.epoch(request.span().to())))
                .bindArray("grains", Double.class, each(requests, request -> (double) request.bucketSeconds()))
                .reduceResultSet(groups, (all, row, _) -> {
                    all.get(row.getInt("request") - 1).add(JobGroup.readFinished(row, queue.jobs()));
                    return all;
                });
    }

    private static List<Double> each(List<Request> requests, Function<Request, Double> part) {
        return requests.stream().map(part).toList();
    }

    /** How far back from a second a count can go before it holds more than about that many rows. */
    long reachBack(long before, int rows) {
        return IndexWalker.reachBack(
                        transaction,
                        queue.jobs(),
                        IndexWalker.lanes(queue.jobs(), values),
                        EnqueueSpan.epoch(before),
                        rows)
                .orElse(EnqueueSpan.BEGINNING);
    }

    /** Counts one value's rows in the index alone, by the slices that start at those seconds. */
    Map<Long, Long> countBySlice(String value, List<Long> starts) {
        return transaction
                .query(statement(queue, "value-by-slice")
                        .with("value", Sql.literal(value))
                        .text())
                .bindArray(
                        "starts",
                        Double.class,
                        starts.stream().map(EnqueueSpan::epoch).toList())
                .reduceResultSet(new HashMap<>(), (counts, row, _) -> {
                    counts.put(Objects.requireNonNull(starts.get(row.getInt("slice") - 1)), row.getLong("count"));
                    return counts;
                });
    }

    long countValue(String value) {
        return transaction
                .query(statement(queue, "value-count")
                        .with("value", Sql.literal(value))
                        .text())
                .mapTo(Long.class)
                .one();
    }

    private static Sql statement(MappedQueue queue, String name) {
        return Sql.load(FinishedRows.class, name)
                .with(queue.fragments())
                .with("state_type", queue.jobs().definition(Field.STATE).type());
    }
}
