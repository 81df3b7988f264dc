package weir.history;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import weir.history.HistoryTables.Mark;
import weir.jobs.list.JobReader;
import weir.mapping.QueueConnection;
import weir.mapping.resolve.MappedQueue;
import weir.model.Dimension;
import weir.model.WaitingGroup;
import weir.monitor.backfill.Reconstruction;
import weir.scan.PacedReader;
import weir.scan.Progress;
import weir.scan.QueryBudget;

/**
 * Reconstructs what history lacks from the table's timestamps, newest first. Each stretch is stored as it is done, so
 * a fill that is broken off resumes, and what is stored is not read again.
 */
public record Backfill(History history, QueueConnection connection, QueryBudget budget) {
    private static final long MAX_AGE_SECONDS = Duration.ofDays(30).toSeconds();
    private static final int STEP = Resolution.TEN_SECONDS.seconds();
    private static final int DAY_STEPS = 86_400 / STEP;
    /** A write holds up other readers and recorders, so it is kept short. */
    private static final int STEPS_A_WRITE = 720;

    public Backfill(History history, QueueConnection connection) {
        this(history, connection, connection.budget());
    }

    /**
     * For someone who waits: takes up to half of a database core. Progress runs from 0 to 1.
     *
     * @return sentences on what the table could not tell
     */
    public List<String> now(Instant since, DoubleConsumer progress) {
        return fill(since, () -> BackfillPace.COMMANDED, progress);
    }

    /** For one of the connection's named queues, whose history this is. Unless commanded, it takes 5% of a core. */
    public List<String> now(MappedQueue queue, boolean commanded, Instant since, DoubleConsumer progress) {
        return fill(queue, since, () -> commanded ? BackfillPace.COMMANDED : BackfillPace.ON_SCREEN, progress);
    }

    List<String> fill(Instant since, Supplier<BackfillPace> pace, DoubleConsumer progress) {
        return fill(connection.queue(), since, pace, progress);
    }

    private List<String> fill(MappedQueue queue, Instant since, Supplier<BackfillPace> pace, DoubleConsumer progress) {
        if (!queue.keepsItsPast() || queue.jobs().isView()) {
            return List.of(
                    "This queue keeps no dated rows of finished jobs, so its history holds only what was watched.");
        }
        List<String> notes = new ArrayList<>();
        if (!queue.capabilities().knowsFinishTimes()) {
            notes.add("This table has no finish time, so its reconstructed past has arrivals only.");
        } else if (!queue.capabilities().knowsStartTimes()) {
            notes.add("This table has no start time, so its reconstructed past has no backlog or waits.");
        }
        Progress paced = Progress.NONE.pacedBy(() -> pace.get().within(budget));
        long now = new JobReader(connection).now().getEpochSecond();
        Seams seams = history.reading(tables -> new Seams(tables, now));
        BackfillReader reader =
                new BackfillReader(new PacedReader(connection.database(), paced), queue, seams.watched());
        long end = Resolution.TEN_SECONDS.floor(now) + (seams.has(Resolution.TEN_SECONDS.floor(now)) ? STEP : 0);
        long floor = Collections.max(history.readingBoth(tables -> tables.mark(Mark.FILL_FLOOR)));
        long start = Resolution.TEN_SECONDS.floor(Math.min(end, Math.max(end - MAX_AGE_SECONDS, floor)));
        int wanted = (int) Math.clamp((since.getEpochSecond() - start) / STEP, 0, (end - start) / STEP);
        // One bit for each ten-second step from the start that history lacks. Those from "wanted" on are asked for.
        BitSet missing = new BitSet();
        missing.set(0, (int) ((end - start) / STEP));
        history.readingBoth(tables -> tables.storedSteps(start, end)).forEach(missing::andNot);
        seams.steps().stream()
                .filter(step -> step >= start && step < end)
                .forEach(step -> missing.set((int) ((step - start) / STEP)));
        double all = missing.get(wanted, Math.max(wanted, missing.length())).cardinality();
        // Stretches double, since each also reads the day before it. With no index, one scan reads all of them,
        // and in the window also the rest of the month, which a longer range would have to scan for again.
        for (long length = DAY_STEPS; missing.length() > wanted && !reader.isOverLimit(); length *= 2) {
            int to = missing.length();
            int unindexedFrom = pace.get() == BackfillPace.COMMANDED ? wanted : 0;
            int from = missing.nextSetBit(reader.isIndexed() ? (int) Math.max(wanted, to - length) : unindexedFrom);
            double left = missing.get(wanted, to).cardinality() / all;
            double part = Math.min(left, missing.get(from, to).cardinality() / all);
            long fromSecond = start + (long) from * STEP;
            BackfillReader.Found found = reader.read(
                            fromSecond, start + (long) to * STEP, read -> progress.accept(1 - left + part * read))
                    .orElse(null);
            if (found != null) {
                store(found, seams);
                missing.clear(from, to);
                if (found.knownFrom() > fromSecond) {
                    missing.clear();
                    markFloor(found.knownFrom());
                }
            }
        }
        if (reader.isOverLimit()) {
            notes.add("The table is too large to read all of its last 30 days, so the reconstructed past is shorter."
                    + (reader.isIndexed() ? "" : " An index on its state and enqueue time would help."));
        }
        progress.accept(1);
        return notes;
    }

    /** No later fill will reconstruct the time before that second. */
    public void markFloor(long second) {
        history.write(tables -> tables.setMark(Mark.FILL_FLOOR, Math.max(second, tables.mark(Mark.FILL_FLOOR))));
    }

    private void store(BackfillReader.Found found, Seams seams) {
        List<HistoryBucket> batch = new ArrayList<>();
        found.past().replay(step -> {
            if (seams.has((long) step.end() - STEP) && step.end() > (double) found.knownFrom()) {
                history.write(tables -> seams.close(tables, bucket(step)));
            } else if (step.end() > (double) found.knownFrom()) {
                batch.add(bucket(step));
            }
            if (batch.size() == STEPS_A_WRITE) {
                write(batch, found.tenants());
            }
        });
        write(batch, found.tenants());
        history.revise();
    }

    /** A minute's tenant shares are stored with its first bucket, so never twice and never over a watched minute. */
    private void write(List<HistoryBucket> batch, Map<Long, DimensionShares> tenants) {
        history.write(tables -> {
            Map<Long, DimensionShares> byMinute = new HashMap<>();
            for (HistoryBucket added : tables.add(Resolution.TEN_SECONDS, batch)) {
                long second = added.startSecond();
                long minute = Resolution.MINUTE.floor(second);
                DimensionShares shares = tenants.remove(minute);
                if (shares != null
                        && (second == minute
                                || tables.starts(Resolution.TEN_SECONDS, minute, second)
                                        .isEmpty())) {
                    byMinute.put(minute, shares);
                }
            }
            tables.addShares(Dimension.TENANT, byMinute);
        });
        batch.clear();
    }

    private static HistoryBucket bucket(Reconstruction.Step step) {
        boolean knowsLevels = !Double.isNaN(step.queued());
        double since =
                step.waiting().stream().mapToDouble(WaitingGroup::since).min().orElse(step.end());
        return HistoryBucket.at(Instant.ofEpochSecond((long) step.end() - STEP), STEP, HistoryOrigin.RECONSTRUCTED)
                .with(Measure.ARRIVALS, step.arrived() / STEP)
                .with(Measure.COMPLETIONS, step.completed() / STEP)
                .with(Measure.FAILURES, step.failed() / STEP)
                .with(Measure.REMOVALS, step.removed() / STEP)
                .with(Measure.EXTRA_ATTEMPTS, step.extraAttempts() / STEP)
                .with(Measure.BACKLOG, step.queued())
                .with(Measure.QUEUED, step.queued())
                .with(Measure.RUNNING, step.running())
                .with(Measure.PARTIAL, step.partial())
                .with(Measure.OLDEST_WAIT, knowsLevels ? step.end() - since : Double.NaN)
                .waits(WaitHistogram.of(step.waiting(), step.end(), STEP))
                .build();
    }
}
