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

/** Fills the ledger in bounded steps, newest rows first, and hands the past what it needs of each step. */
final class InitialCount {
    private static final int FIRST_STEP_ROWS = 20_000;
    /** The first step takes only these, by the second, since they are recounted at each poll. */
    private static final int NEWEST_SECONDS = 60;

    private static final int STEP_ROWS = 100_000;

    private final MappedQueue queue;
    private final SliceCounts ledger;
    private final UnfinishedJobs unfinished;
    private final RecentPast past;
    private long expectedRows;

    InitialCount(MappedQueue queue, SliceCounts ledger, UnfinishedJobs unfinished, RecentPast past) {
        this.queue = queue;
        this.ledger = ledger;
        this.unfinished = unfinished;
        this.past = past;
    }

    void step(Transaction transaction, FinishedRows settled, ServerProbe probe, long poll, double now) {
        long to = ledger.frontier();
        if (to == EnqueueSpan.END) {
            expectedRows = transaction
                    .query(Relation.overTree(InitialCount.class, "estimated-rows")
                            .text())
                    .bind("table", queue.jobs().relation().sql())
                    .mapTo(Long.class)
                    .one();
        }
        // Small steps until the disk has shown its speed.
        int rows = (int) Math.clamp(ledger.total().sum(), FIRST_STEP_ROWS, STEP_ROWS);
        EnqueueSpan span = new EnqueueSpan(
                Math.max(
                        settled.reachBack(to, rows),
                        to == EnqueueSpan.END ? (long) probe.now() - NEWEST_SECONDS : EnqueueSpan.BEGINNING),
                to);
        long grain = to == EnqueueSpan.END ? 1 : grain(span, rows);
        List<JobGroup> groups = settled.count(List.of(new FinishedRows.Request(span, grain)), null)
                .getFirst();
        groups.addAll(unfinished.within(span));

        LongSummaryStatistics relevant = groups.stream()
                .filter(group -> past.needs(group, grain))
                .mapToLong(JobGroup::second)
                .summaryStatistics();
        if (relevant.getCount() > 0) {
            EnqueueSpan part =
                    new EnqueueSpan(Math.max(span.from(), relevant.getMin()), Math.min(to, relevant.getMax() + grain));
            List<String> values = new ArrayList<>(settled.values());
            values.addAll(queue.jobs().valuesOf(JobState.UNFINISHED));
            past.read(transaction, queue, queue.jobs().holds(values) + " AND " + part.predicate(queue.jobs()));
        }
        ledger.enter(span, grain, groups, poll, now);
        past.knownBackTo(span.from());
    }

    /** Cuts a step into slices of the usual size, by its settled rows or by a backlog in it, whichever is denser. */
    private long grain(EnqueueSpan span, int settledRows) {
        long grain = span.isBounded() ? (span.to() - span.from()) * ledger.settledSliceRows() / settledRows : 3600;
        List<JobGroup> waiting = unfinished.within(span);
        long rows = JobGroup.jobs(waiting);
        if (rows > ledger.settledSliceRows()) {
            grain = Math.min(grain, (span.to() - waiting.getFirst().second()) * ledger.settledSliceRows() / rows);
        }
        return Math.max(1, grain);
    }

    double progress() {
        return ledger.isComplete() ? 1 : Math.min(0.99, (double) ledger.total().sum() / Math.max(1, expectedRows));
    }
}
