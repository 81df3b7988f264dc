package weir.monitor.backfill;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.db.Batch;
import weir.db.Transaction;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.ChartSample;
import weir.model.Field;
import weir.model.JobState;
import weir.model.Rates;
import weir.model.WaitTimes;
import weir.model.WaitingGroup;
import weir.monitor.backfill.Reconstruction.Step;
import weir.monitor.tracking.OutboxReader;
import weir.sql.Sql;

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
    private static final int MAX_KEPT = 100_000;

    /** Some of a table's rows: what follows FROM, and what is true of them. */
    public record Rows(String from, String predicate) {}

    private final MappedQueue whole;
    private final double began;

    private final float[] oldestUnpublished = new float[-FIRST];
    private MappedQueue queue;
    private Reconstruction jobs;

    /** What was read of every named queue, for when another is chosen. Null if there are none, or it was too much. */
    private @Nullable List<Reconstruction.Jobs> kept;

    private List<Reconstruction.Jobs> asked = List.of();
    private boolean hourIsCovered;
    private boolean closed;
    private boolean hasNewSamples;
    private boolean stepsReady;

    /** {@code queue} is the {@code whole} table, or one of its named queues. */
    public RecentPast(MappedQueue whole, MappedQueue queue, double began) {
        this.whole = whole;
        this.queue = queue;
        this.closed = !queue.keepsItsPast();
        this.began = began;
        this.jobs = new Reconstruction(queue, began, STEP_SECONDS, -FIRST);
        this.kept = queue.jobs().has(Field.QUEUE) ? new ArrayList<>() : null;
        Arrays.fill(oldestUnpublished, Float.NaN);
    }

    /** Goes on with another named queue of the same table. */
    public void choose(MappedQueue chosen) {
        queue = chosen;
        jobs = new Reconstruction(chosen, began, STEP_SECONDS, -FIRST);
        stepsReady = false;
        if (kept == null) {
            closed = true;
            hourIsCovered = false;
        } else {
            add(kept);
            hasNewSamples = true;
        }
    }

    private void add(List<Reconstruction.Jobs> read) {
        String scope = queue.jobs().scope();
        jobs.add(read.stream()
                .filter(some -> kept == null || scope == null || scope.equals(some.queue()))
                .toList());
    }

    /** Whether jobs in that state matter to the hour, if none was enqueued or finished after {@code newest}. */
    public boolean needs(JobState state, double newest) {
        return !closed && (newest >= began + FIRST * STEP_SECONDS || (jobs.knowsStarts() && state.isUnfinished()));
    }

    /** Has the batch read those rows, for {@link #take}. No row may be taken twice. */
    public void ask(Batch batch, List<Rows> wanted) {
        MappedQueue read = kept == null ? queue : whole;
        String ofThisQueue = read.jobs().isFiltered() ? " AND " + read.jobs().filter() : "";
        List<Sql> statements = wanted.stream()
                .map(rows -> jobs.statement(read, rows.predicate() + ofThisQueue, kept != null)
                        .with("jobs", rows.from()))
                .toList();
        asked = batch.union(statements, row -> Reconstruction.readJobs(row, queue))
                .rows();
    }

    /** Adds the rows that were last asked for, once their batch has run. With {@code all}, no more will come. */
    public void take(boolean all) {
        if (!closed) {
            add(asked);
            if (kept != null) {
                kept.addAll(asked);
                kept = kept.size() > MAX_KEPT ? null : kept;
            }
            hourIsCovered = all;
            hasNewSamples = all;
            stepsReady = all && jobs.knowsFinishes();
            closed = all;
        }
        asked = List.of();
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

    /** As {@link #takeSteps}, whether or not they have been taken. */
    public List<Step> finishedSteps() {
        return hourIsCovered && jobs.knowsFinishes() ? steps() : List.of();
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
                .mapToObj(index -> sample(
                        steps.subList(index + 1 - SMOOTHED_STEPS, index + 1),
                        queue.jobs().isFiltered() ? Float.NaN : oldestUnpublished[index]))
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
                Float.NaN,
                Float.NaN,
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
