package weir.monitor;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.connect.Sql;
import weir.connect.Transaction;
import weir.mapping.Field;
import weir.mapping.MappedQueue;
import weir.mapping.MappedTable;
import weir.queue.Ages;
import weir.queue.JobState;
import weir.queue.Sample;
import weir.queue.Waiting;

/**
 * The hour before the watch began, as far as the table's timestamps tell it. Times are in steps from the start of the
 * watch, so the last full step is -1. A row keeps only its latest attempt, so earlier ones are not seen.
 */
final class Past {
    static final int STEP_SECONDS = 5;
    private static final int STEPS = 3600 / STEP_SECONDS;
    private static final int SMOOTHED_STEPS = (int) FlowMeter.SHORT_SECONDS / STEP_SECONDS;
    private static final int FIRST = -STEPS - SMOOTHED_STEPS;
    private static final int NEVER = Integer.MAX_VALUE;
    private static final int MOST_OUTBOX_ROWS = 100_000;

    private record Wait(int from, int until) {}

    private record Jobs(JobState state, boolean retried, int enqueued, int started, int finished, long count) {}

    private final double began;
    private final boolean knowsFinishes;
    private final boolean knowsStarts;
    private final long[] arrived = new long[-FIRST];
    private final long[] completed = new long[-FIRST];
    private final long[] failed = new long[-FIRST];
    private final long[] queued = new long[-FIRST];
    private final long[] running = new long[-FIRST];
    private final long[] partial = new long[-FIRST];
    private final Map<Wait, Long> waits = new HashMap<>();
    private final float[] oldestUnpublished = new float[-FIRST];
    private boolean coversTheHour;
    private boolean closed;
    private boolean changed;

    Past(MappedQueue queue, double began) {
        this.began = began;
        this.knowsFinishes = queue.has(Field.FINISHED_AT);
        this.knowsStarts = knowsFinishes && queue.has(Field.STARTED_AT);
        Arrays.fill(oldestUnpublished, Float.NaN);
    }

    /** Whether any job of a group matters to the hour. A settled group's timer is its latest finish. */
    boolean needs(JobGroup group, long grain) {
        double start = began + FIRST * STEP_SECONDS;
        return !closed
                && (group.second() + grain > start
                        || (knowsStarts && group.state().isUnfinished())
                        || (group.state().isFinished() && group.timer() >= start));
    }

    /** Takes in the jobs that a predicate picks. Each row must be offered once. */
    void read(Transaction transaction, MappedQueue queue, String predicate) {
        if (closed) {
            return;
        }
        String sql = Sql.load(Past.class, "past")
                .with(queue.fragments())
                .with(Map.of(
                        "rows",
                        predicate,
                        "unfinished",
                        knowsStarts ? queue.jobs().inStates(JobState.UNFINISHED) : "false",
                        "queued",
                        queue.jobs().inStates(List.of(JobState.QUEUED))))
                .text();
        transaction
                .query(sql)
                .bind("began", began)
                .bind("step", STEP_SECONDS)
                .bind("first", FIRST)
                .map((row, _) -> new Jobs(
                        queue.jobs().stateOf(row.getString("value")),
                        row.getBoolean("retried"),
                        step(row.getObject("enqueued", Integer.class)),
                        step(row.getObject("started", Integer.class)),
                        step(row.getObject("finished", Integer.class)),
                        row.getLong("count")))
                .list()
                .forEach(this::add);
        changed = true;
    }

    private static int step(@Nullable Integer step) {
        return step == null ? NEVER : step;
    }

    private void add(Jobs jobs) {
        addAt(arrived, jobs.enqueued(), jobs.count());
        JobState state = jobs.state();
        if (state == JobState.OTHER
                || state == JobState.SCHEDULED
                || (state.isFinished() && jobs.finished() == NEVER)) {
            return;
        }
        int finished = state.isFinished() ? jobs.finished() : NEVER;
        addAt(completed, finished, jobs.count());
        addAt(failed, state == JobState.FAILED ? finished : NEVER, jobs.count());
        // A running or paused job with no start time is only known to be past the queue.
        int left = state == JobState.QUEUED
                ? NEVER
                : jobs.started() != NEVER || state.isFinished() ? Math.min(jobs.started(), finished) : jobs.enqueued();
        // When a retried job came back is not recorded: an old one is left out until it starts, and none has a wait.
        if (!jobs.retried() || jobs.enqueued() >= FIRST || state == JobState.QUEUED) {
            addBetween(queued, jobs.enqueued(), left, jobs.count());
        }
        if (!jobs.retried() && left > jobs.enqueued()) {
            waits.merge(new Wait(jobs.enqueued(), left), jobs.count(), Long::sum);
        }
        addBetween(state == JobState.PARTIAL ? partial : running, left, finished, jobs.count());
    }

    /** Reads the newest outbox rows by key, since nothing indexes the published ones by time. */
    void readOutbox(Transaction transaction, MappedTable outbox) {
        record Row(int created, int published, long count) {}
        List<Row> rows = transaction
                .query(OutboxWatch.statement("outbox-past", outbox))
                .bind("began", began)
                .bind("step", STEP_SECONDS)
                .bind("first", FIRST)
                .bind("most", MOST_OUTBOX_ROWS)
                .map((row, _) -> new Row(
                        row.getInt("created"), step(row.getObject("published", Integer.class)), row.getLong("count")))
                .list();
        boolean cutShort = rows.stream().mapToLong(Row::count).sum() == MOST_OUTBOX_ROWS;
        int from = cutShort
                ? Math.max(FIRST, rows.stream().mapToInt(Row::created).min().orElseThrow() + 1)
                : FIRST;
        Arrays.fill(oldestUnpublished, Math.min(0, from) - FIRST, -FIRST, 0);
        for (Row row : rows) {
            for (int step = Math.max(from, row.created()); step < Math.min(0, row.published()); step++) {
                oldestUnpublished[step - FIRST] =
                        Math.max(oldestUnpublished[step - FIRST], (float) (step - row.created()) * STEP_SECONDS);
            }
        }
        changed = true;
    }

    /** Every job enqueued from that second on has been offered. */
    void knownBackTo(long second) {
        boolean covers = Span.epoch(second) <= began + FIRST * STEP_SECONDS;
        changed |= covers && !coversTheHour;
        coversTheHour |= covers;
        closed |= second == Span.BEGINNING;
    }

    /** Takes no more rows, so that a census that starts over offers none twice. */
    void close() {
        closed = true;
    }

    double began() {
        return began;
    }

    /** The last minute's movements, newest first, once they are known. */
    List<Movement> lastMinute() {
        List<Movement> steps = new ArrayList<>();
        for (int i = -FIRST - 1;
                coversTheHour && knowsFinishes && steps.size() * STEP_SECONDS < FlowMeter.LONG_SECONDS;
                i--) {
            steps.add(Movement.of(arrived[i], completed[i], failed[i]));
        }
        return steps;
    }

    /** The hour's samples, or null if they are not ready or have been taken before. */
    @Nullable
    List<Sample> takeSamples() {
        if (!coversTheHour || !changed) {
            return null;
        }
        changed = false;
        List<Sample> samples = new ArrayList<>();
        for (int step = -STEPS; step < -1; step++) {
            samples.add(sampleAtEndOf(step));
        }
        if (closed) {
            waits.clear();
        }
        return samples;
    }

    private Sample sampleAtEndOf(int step) {
        int i = step - FIRST;
        List<Waiting> waiting = new ArrayList<>();
        waits.forEach((wait, count) -> {
            if (wait.from() <= step && step < wait.until()) {
                waiting.add(new Waiting((wait.from() + 0.5) * STEP_SECONDS, count));
            }
        });
        Ages ages = Waiting.ages(waiting, (step + 1.0) * STEP_SECONDS);
        return new Sample(
                Math.round((began + (step + 1) * STEP_SECONDS) * 1000),
                true,
                rate(arrived, i),
                knowsFinishes ? rate(completed, i) : Float.NaN,
                ifKnown(0),
                ifKnown((double) queued[i]),
                ifKnown((double) running[i]),
                Float.NaN,
                ifKnown((double) partial[i]),
                ifKnown(ages.oldest()),
                ifKnown(ages.p95()),
                ifKnown(ages.p50()),
                oldestUnpublished[i]);
    }

    private float ifKnown(double value) {
        return knowsStarts ? (float) value : Float.NaN;
    }

    private static float rate(long[] counts, int index) {
        return (float)
                (Arrays.stream(counts, index - SMOOTHED_STEPS + 1, index + 1).sum() / FlowMeter.SHORT_SECONDS);
    }

    private static void addAt(long[] counts, int step, long count) {
        if (step >= FIRST && step < 0) {
            counts[step - FIRST] += count;
        }
    }

    private static void addBetween(long[] counts, int from, int until, long count) {
        for (int step = Math.max(FIRST, from); step < Math.min(0, until); step++) {
            counts[step - FIRST] += count;
        }
    }
}
