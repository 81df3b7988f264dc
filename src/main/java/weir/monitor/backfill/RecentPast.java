package weir.monitor.backfill;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.ChartSample;
import weir.model.Rates;
import weir.model.WaitTimes;
import weir.model.WaitingGroup;
import weir.monitor.backfill.Reconstruction.Step;
import weir.monitor.tracking.EnqueueSpan;
import weir.monitor.tracking.JobGroup;
import weir.monitor.tracking.OutboxReader;

/**
 * Reconstructs the hour before polling began from the rows that the initial count passes, so that the charts and the
 * verdict do not start empty. Times are in steps from the start of polling, so the last full step is -1.
 */
public final class RecentPast {
    public static final int STEP_SECONDS = 5;
    private static final int STEPS = 3600 / STEP_SECONDS;
    private static final int SMOOTHED_STEPS = (int) Rates.MEAN_SECONDS / STEP_SECONDS;
    private static final int FIRST = -STEPS - SMOOTHED_STEPS;
    private static final int MAX_OUTBOX_ROWS = 100_000;

    private final double began;
    private final Reconstruction jobs;

    private final float[] oldestUnpublished = new float[-FIRST];
    private boolean hourIsCovered;
    private boolean closed;
    private boolean hasNewSamples;
    private boolean stepsReady;

    public RecentPast(MappedQueue queue, double began) {
        this.began = began;
        this.jobs = new Reconstruction(queue, began, STEP_SECONDS, -FIRST);
        Arrays.fill(oldestUnpublished, Float.NaN);
    }

    /** Whether any job of a group matters to the hour. */
    public boolean needs(JobGroup group, long bucketSeconds) {
        double start = began + FIRST * STEP_SECONDS;
        return !closed
                && (group.second() + bucketSeconds > start
                        || (jobs.knowsStarts() && group.state().isUnfinished())
                        || (group.state().isFinished() && group.lastFinished() >= start));
    }

    /** Reads and adds the jobs that a predicate picks. No row may be picked twice. */
    public void read(Transaction transaction, MappedQueue queue, String predicate) {
        if (closed) {
            return;
        }
        jobs.add(jobs.read(transaction, queue, predicate));
        hasNewSamples = true;
    }

    /** Reads the newest outbox rows by key, since nothing indexes the published ones by time. */
    public void readOutbox(Transaction transaction, MappedTable outbox) {
        record Row(int created, int published, long count) {}
        List<Row> rows = transaction
                .query(OutboxReader.statement("outbox-past", outbox).text())
                .bind("began", began)
                .bind("step", STEP_SECONDS)
                .bind("first", FIRST)
                .bind("most", MAX_OUTBOX_ROWS)
                .map((row, _) -> new Row(
                        row.getInt("created"),
                        Reconstruction.step(row.getObject("published", Integer.class)),
                        row.getLong("count")))
                .list();
        boolean truncated = rows.stream().mapToLong(Row::count).sum() == MAX_OUTBOX_ROWS;
        int from = truncated
                ? Math.max(FIRST, rows.stream().mapToInt(Row::created).min().orElseThrow() + 1)
                : FIRST;
        Arrays.fill(oldestUnpublished, Math.min(0, from) - FIRST, -FIRST, 0);
        for (Row row : rows) {
            for (int step = Math.max(from, row.created()); step < Math.min(0, row.published()); step++) {
                oldestUnpublished[step - FIRST] =
                        Math.max(oldestUnpublished[step - FIRST], (float) (step - row.created()) * STEP_SECONDS);
            }
        }
        hasNewSamples = true;
    }

    /** Every job enqueued from that second on has been added. */
    public void knownBackTo(long second) {
        if (closed) {
            return;
        }
        boolean covers = EnqueueSpan.epoch(second) <= began + FIRST * STEP_SECONDS;
        hasNewSamples |= covers && !hourIsCovered;
        hourIsCovered |= covers;
        closed = second == EnqueueSpan.BEGINNING;
        stepsReady = closed && jobs.knowsFinishes();
    }

    /** Takes no more rows, since a count that starts over or skips a step would add some twice or never. */
    public void close() {
        closed = true;
    }

    /**
     * Every step, oldest first; or none if finishes are unknown, or they have been taken before. They wait for the whole
     * table, since a job that finished a moment ago may have been enqueued at any time.
     */
    public List<Step> takeSteps() {
        List<Step> steps = stepsReady ? steps() : List.of();
        stepsReady = false;
        return steps;
    }

    private List<Step> steps() {
        List<Step> steps = new ArrayList<>();
        jobs.replay(steps::add);
        return steps;
    }

    /** The hour's samples, or null if they are not ready or have been taken before. */
    public @Nullable List<ChartSample> takeSamples() {
        if (!hourIsCovered || !hasNewSamples) {
            return null;
        }
        hasNewSamples = false;
        List<Step> steps = steps();
        return IntStream.range(SMOOTHED_STEPS, steps.size() - 1)
                .mapToObj(
                        index -> sample(steps.subList(index + 1 - SMOOTHED_STEPS, index + 1), oldestUnpublished[index]))
                .toList();
    }

    /** The sample at the end of the last of the steps, with the rates of them all. */
    private ChartSample sample(List<Step> steps, float outboxAge) {
        Step last = steps.getLast();
        WaitTimes ages = WaitingGroup.ages(last.waiting(), last.end());
        return new ChartSample(
                Math.round(last.end() * 1000),
                true,
                (float) (steps.stream().mapToDouble(Step::arrived).sum() / Rates.MEAN_SECONDS),
                (float) (steps.stream().mapToDouble(Step::completed).sum() / Rates.MEAN_SECONDS),
                ifKnown(0),
                (float) last.queued(),
                (float) last.running(),
                Float.NaN,
                (float) last.partial(),
                ifKnown(ages.oldest()),
                ifKnown(ages.p95()),
                ifKnown(ages.p50()),
                outboxAge);
    }

    private float ifKnown(double value) {
        return jobs.knowsStarts() ? (float) value : Float.NaN;
    }
}
