package weir.monitor.totals;

import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import weir.db.Transaction;
import weir.db.catalog.Relation;
import weir.mapping.resolve.MappedQueue;
import weir.model.JobState;
import weir.monitor.backfill.RecentPast;
import weir.monitor.tracking.EnqueueSpan;
import weir.monitor.tracking.JobGroup;
import weir.monitor.tracking.ServerProbe;
import weir.monitor.tracking.UnfinishedJobs;

/**
 * Counts the whole table once, in bounded steps from the newest rows back, and gives {@link RecentPast} the rows that
 * it needs.
 */
final class InitialCount {
    private static final int FIRST_STEP_ROWS = 20_000;
    /** The first step takes only these, by the second, since they are recounted at each poll. */
    private static final int NEWEST_SECONDS = 60;

    private static final int STEP_ROWS = 100_000;

    private final MappedQueue queue;
    private final SliceCounts sliceCounts;
    private final UnfinishedJobs unfinished;
    private final RecentPast past;
    private long expectedRows;

    InitialCount(MappedQueue queue, SliceCounts sliceCounts, UnfinishedJobs unfinished, RecentPast past) {
        this.queue = queue;
        this.sliceCounts = sliceCounts;
        this.unfinished = unfinished;
        this.past = past;
    }

    void step(Transaction transaction, FinishedRows finishedRows, ServerProbe probe, long poll, double now) {
        long to = sliceCounts.countedFrom();
        if (to == EnqueueSpan.END) {
            expectedRows = transaction
                    .query(Relation.overTree(InitialCount.class, "estimated-rows")
                            .text())
                    .bind("table", queue.jobs().relation().sql())
                    .mapTo(Long.class)
                    .one();
        }
        // Small steps until the disk has shown its speed.
        int rows = (int) Math.clamp(sliceCounts.total().sum(), FIRST_STEP_ROWS, STEP_ROWS);
        EnqueueSpan span = new EnqueueSpan(
                Math.max(
                        finishedRows.reachBack(to, rows),
                        to == EnqueueSpan.END ? (long) probe.now() - NEWEST_SECONDS : EnqueueSpan.BEGINNING),
                to);
        long bucketSeconds = to == EnqueueSpan.END ? 1 : bucketSeconds(span, rows);
        List<JobGroup> groups = finishedRows
                .count(List.of(new FinishedRows.Request(span, bucketSeconds)), null)
                .getFirst();
        groups.addAll(unfinished.within(span));

        LongSummaryStatistics relevant = groups.stream()
                .filter(group -> past.needs(group, bucketSeconds))
                .mapToLong(JobGroup::second)
                .summaryStatistics();
        if (relevant.getCount() > 0) {
            EnqueueSpan part = new EnqueueSpan(
                    Math.max(span.from(), relevant.getMin()), Math.min(to, relevant.getMax() + bucketSeconds));
            List<String> values = new ArrayList<>(finishedRows.values());
            values.addAll(queue.jobs().valuesOf(JobState.UNFINISHED));
            past.read(transaction, queue, queue.jobs().holds(values) + " AND " + part.predicate(queue.jobs()));
        }
        sliceCounts.put(span, bucketSeconds, groups, poll, now);
        past.knownBackTo(span.from());
    }

    /** Cuts a step into slices of the usual size, by its finished rows or by a backlog in it, whichever is denser. */
    private long bucketSeconds(EnqueueSpan span, int finishedRowCount) {
        long bucketSeconds = span.isBounded()
                ? (span.to() - span.from()) * sliceCounts.finishedSliceRows() / finishedRowCount
                : 3600;
        List<JobGroup> waiting = unfinished.within(span);
        long rows = JobGroup.jobs(waiting);
        if (rows > sliceCounts.finishedSliceRows()) {
            bucketSeconds = Math.min(
                    bucketSeconds, (span.to() - waiting.getFirst().second()) * sliceCounts.finishedSliceRows() / rows);
        }
        return Math.max(1, bucketSeconds);
    }

    double progress() {
        return sliceCounts.isComplete()
                ? 1
                : Math.min(0.99, (double) sliceCounts.total().sum() / Math.max(1, expectedRows));
    }
}
