package weir.monitor;

import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import weir.connect.Transaction;
import weir.mapping.MappedQueue;
import weir.mapping.Relation;
import weir.queue.JobState;

/** Fills the ledger in bounded steps, newest rows first, and hands the past what it needs of each step. */
final class FirstPass {
    private static final int FIRST_STEP_ROWS = 20_000;
    /** The first step takes only these, by the second, since they are recounted at each poll. */
    private static final int NEWEST_SECONDS = 60;

    private static final int STEP_ROWS = 100_000;

    private final MappedQueue queue;
    private final Ledger ledger;
    private final UnfinishedJobs unfinished;
    private final Past past;
    private long expectedRows;

    FirstPass(MappedQueue queue, Ledger ledger, UnfinishedJobs unfinished, Past past) {
        this.queue = queue;
        this.ledger = ledger;
        this.unfinished = unfinished;
        this.past = past;
    }

    void step(Transaction transaction, SettledRows settled, Probe probe, long poll, double now) {
        long to = ledger.frontier();
        if (to == Span.END) {
            expectedRows = transaction
                    .query(Relation.overTree(FirstPass.class, "estimated-rows").text())
                    .bind("table", queue.jobs().relation().sql())
                    .mapTo(Long.class)
                    .one();
        }
        // Small steps until the disk has shown its speed.
        int rows = (int) Math.clamp(ledger.total().sum(), FIRST_STEP_ROWS, STEP_ROWS);
        Span span = new Span(
                Math.max(
                        settled.reachBack(to, rows),
                        to == Span.END ? (long) probe.now() - NEWEST_SECONDS : Span.BEGINNING),
                to);
        long grain = to == Span.END ? 1 : grain(span, rows);
        List<JobGroup> groups = settled.count(List.of(new SettledRows.Request(span, grain)), null)
                .getFirst();
        groups.addAll(unfinished.within(span));

        LongSummaryStatistics relevant = groups.stream()
                .filter(group -> past.needs(group, grain))
                .mapToLong(JobGroup::second)
                .summaryStatistics();
        if (relevant.getCount() > 0) {
            Span part = new Span(Math.max(span.from(), relevant.getMin()), Math.min(to, relevant.getMax() + grain));
            List<String> values = new ArrayList<>(settled.values());
            values.addAll(queue.jobs().valuesOf(JobState.UNFINISHED));
            past.read(transaction, queue, queue.jobs().holds(values) + " AND " + part.predicate(queue.jobs()));
        }
        ledger.enter(span, grain, groups, poll, now);
        past.knownBackTo(span.from());
    }

    /** Cuts a step into slices of the usual size, by its settled rows or by a backlog in it, whichever is denser. */
    private long grain(Span span, int settledRows) {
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
