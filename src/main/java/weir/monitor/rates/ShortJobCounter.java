package weir.monitor.rates;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.mapping.index.Indexes;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.model.JobState;
import weir.monitor.tracking.Movement;
import weir.monitor.tracking.ServerProbe;
import weir.scan.PlannerEstimate;
import weir.sql.Sql;

/**
 * Counts the jobs that come and go between two polls, which no count of unfinished jobs can see, from finish times, the
 * server's counters or rising keys.
 */
public final class ShortJobCounter {
    private static final Sql FINISHED = Sql.load(ShortJobCounter.class, "finished-since");
    private static final Sql KEYS = Sql.load(ShortJobCounter.class, "keys-since");
    /** In the planner's units: some milliseconds. */
    private static final double CHEAP = 3_000;
    /** A finish time is that of its transaction's start, so it is read once most commits have had time to come. */
    private static final double COMMIT_SECONDS = 2;
    /** After an outage its work is not fetched in one statement. */
    private static final double MAX_GAP_SECONDS = 60;

    public enum Kind {
        /** An index finds the jobs that finished lately. */
        FINISH_TIMES,
        /** The server counts the table's inserts, of all its named queues together. */
        COUNTERS,
        /** Keys rise, so new rows are those beyond the last key seen. */
        RISING_KEYS,
        NONE
    }

    private final MappedQueue queue;
    private final Kind kind;
    private @Nullable ServerProbe last;
    private long lastKey;

    private ShortJobCounter(MappedQueue queue, Kind kind) {
        this.queue = queue;
        this.kind = kind;
    }

    public static ShortJobCounter choose(Transaction transaction, MappedQueue queue, ServerProbe probe) {
        MappedTable jobs = queue.jobs();
        boolean kept = !queue.capabilities().retention().deletesFinished();
        if (kept
                && jobs.has(Field.FINISHED_AT)
                && PlannerEstimate.of(transaction, finished(queue, probe.now() - 1, probe.now()), Map.of())
                                .cost()
                        < CHEAP) {
            return new ShortJobCounter(queue, Kind.FINISH_TIMES);
        }
        if (jobs.isWholeTable() && probe.counters() != null) {
            return new ShortJobCounter(queue, Kind.COUNTERS);
        }
        boolean rising = kept
                && jobs.definition(Field.KEY).type().matches("integer|bigint")
                && Indexes.of(transaction, jobs).leadWith(Field.KEY);
        return new ShortJobCounter(queue, rising ? Kind.RISING_KEYS : Kind.NONE);
    }

    public Kind kind() {
        return kind;
    }

    /** The arrivals, or else the completions, since it was last asked; null where it cannot tell. */
    public @Nullable Movement countSinceLast(Transaction transaction, ServerProbe probe) {
        ServerProbe before = last;
        boolean follows = before != null && probe.now() - before.now() <= MAX_GAP_SECONDS;
        Movement told = switch (kind) {
            case FINISH_TIMES -> before != null && follows ? finishedSince(transaction, before, probe) : null;
            case COUNTERS -> before == null ? null : inserted(before.counters(), probe.counters());
            case RISING_KEYS -> beyondLastKey(transaction, follows);
            case NONE -> null;
        };
        last = probe;
        return told;
    }

    private Movement finishedSince(Transaction transaction, ServerProbe before, ServerProbe probe) {
        return transaction
                .query(finished(queue, before.seenAt() - COMMIT_SECONDS, probe.seenAt() - COMMIT_SECONDS))
                .map((row, _) -> Movement.of(0, row.getLong("finished"), row.getLong("failed")))
                .one();
    }

    private static String finished(MappedQueue queue, double from, double to) {
        return FINISHED.with(queue.fragments())
                .with(Map.of(
                        "finished", queue.jobs().inStates(JobState.FINISHED),
                        "failed", queue.jobs().inStates(List.of(JobState.FAILED)),
                        "from", String.valueOf(from),
                        "to", String.valueOf(to)))
                .text();
    }

    private @Nullable Movement inserted(ServerProbe.@Nullable Counters before, ServerProbe.@Nullable Counters now) {
        if (before == null || now == null || now.resetSince(before)) {
            return null;
        }
        long again = queue.capabilities().retention().reinsertsOnFailure() ? now.deleted() - before.deleted() : 0;
        return Movement.of(Math.max(0, now.insertedSince(before) - again), 0, 0);
    }

    private @Nullable Movement beyondLastKey(Transaction transaction, boolean follows) {
        record Tail(long rows, long lastKey) {}
        Tail tail = transaction
                .query(KEYS.with(queue.fragments())
                        .with("table", queue.jobs().unfiltered())
                        .text())
                .bind("after", follows ? lastKey : Long.MAX_VALUE)
                .map((row, _) -> new Tail(row.getLong("rows"), row.getLong("last_key")))
                .one();
        lastKey = tail.lastKey();
        return follows ? Movement.of(tail.rows(), 0, 0) : null;
    }
}
