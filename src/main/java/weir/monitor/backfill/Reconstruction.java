package weir.monitor.backfill;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.mapping.resolve.MappedQueue;
import weir.model.Field;
import weir.model.JobState;
import weir.model.WaitingGroup;
import weir.sql.Sql;

/**
 * Works out a past stretch's arrivals, completions, backlog and waits from the timestamps in the jobs' rows. Times are
 * in steps from its end, so the last full step is -1. A row keeps only its latest attempt, so earlier ones are not
 * seen.
 */
public final class Reconstruction {
    static final int NEVER = Integer.MAX_VALUE;
    private static final int MAX_RETRY_SECONDS = 3600;
    private static final int MAX_WAITING_GROUPS = 1000;
    private static final double MERGED_SHARE_OF_WAIT = 0.02;

    /**
     * The jobs that moved in a step, and those in each state at its end. NaN is what the table's columns cannot tell.
     *
     * @param end in epoch seconds
     */
    public record Step(
            double end,
            double arrived,
            double completed,
            double failed,
            double removed,
            double extraAttempts,
            double queued,
            double running,
            double partial,
            List<WaitingGroup> waiting) {}

    /** Rows that are alike in all that is reconstructed. */
    public record Jobs(
            @Nullable String queue,
            JobState state,
            boolean retried,
            int enqueued,
            int ready,
            int started,
            int finished,
            int arrived,
            boolean finishWatched,
            double since,
            long extraAttempts,
            long count) {}

    private final double end;
    private final int stepSeconds;
    private final int first;
    private final boolean knowsFinishes;
    private final boolean knowsStarts;
    private final boolean knowsAttempts;
    private final long[] arrived;
    private final long[] completed;
    private final long[] failed;
    private final long[] removed;
    private final long[] extraAttempts;
    // Levels are kept as their change at each step, so that a long wait costs no more than a short one.
    private final long[] queued;
    private final long[] running;
    private final long[] partial;
    /** By step: the jobs that begin to wait, and with negative counts those that stop. */
    private final Map<Integer, List<WaitingGroup>> waits = new HashMap<>();

    private int firstDone = NEVER;
    private List<Double> watched = List.of();

    /** That many steps up to {@code end}, in epoch seconds. */
    public Reconstruction(MappedQueue queue, double end, int stepSeconds, int steps) {
        this.end = end;
        this.stepSeconds = stepSeconds;
        first = -steps;
        knowsFinishes = queue.capabilities().knowsFinishTimes();
        knowsStarts = knowsFinishes && queue.capabilities().knowsStartTimes();
        knowsAttempts = knowsFinishes && queue.capabilities().countsAttempts();
        arrived = new long[steps];
        completed = new long[steps];
        failed = new long[steps];
        removed = new long[steps];
        extraAttempts = new long[steps];
        queued = new long[steps];
        running = new long[steps];
        partial = new long[steps];
    }

    /** Leaves out the moves that were watched: those from the first of these times to the second, and so on. */
    public Reconstruction without(List<Double> edges) {
        watched = edges;
        return this;
    }

    public boolean knowsFinishes() {
        return knowsFinishes;
    }

    /** Whether it can tell how many jobs waited and ran. */
    public boolean knowsStarts() {
        return knowsStarts;
    }

    /** When the oldest done job that was read was enqueued, in epoch seconds; the end if there was none. */
    public double firstDone() {
        return end + (double) Math.min(0, firstDone) * stepSeconds;
    }

    /** The jobs that a predicate picks, for {@link #add}. */
    public List<Jobs> read(Transaction transaction, MappedQueue queue, String predicate) {
        return transaction
                .query(statement(queue, predicate, false))
                .map((row, _) -> readJobs(row, queue))
                .list();
    }

    Sql statement(MappedQueue queue, String predicate, boolean byQueue) {
        return Sql.load(Reconstruction.class, "past")
                .with(queue.fragments())
                .with("rows", predicate)
                .with("by_queue", byQueue ? queue.jobs().sql(Field.QUEUE) : "NULL")
                .with("watched", "CAST(ARRAY" + watched + " AS float8[])")
                .with("unstarted", queue.jobs().inStates(List.of(JobState.QUEUED, JobState.SCHEDULED)))
                .with("unfinished", knowsStarts ? queue.jobs().inStates(JobState.UNFINISHED) : "false")
                .with("queued", queue.jobs().inStates(List.of(JobState.QUEUED)))
                .bind(Map.of("began", end, "step", stepSeconds, "first", first));
    }

    static Jobs readJobs(ResultSet row, MappedQueue queue) throws SQLException {
        return new Jobs(
                row.getString("queue"),
                queue.jobs().stateOf(row.getString("value")),
                row.getBoolean("retried"),
                step(row.getObject("enqueued", Integer.class)),
                step(row.getObject("ready", Integer.class)),
                step(row.getObject("started", Integer.class)),
                step(row.getObject("finished", Integer.class)),
                step(row.getObject("arrived", Integer.class)),
                row.getBoolean("finish_watched"),
                row.getDouble("since"),
                row.getLong("extra_attempts"),
                row.getLong("count"));
    }

    /** Each row of the table must be added only once. */
    public void add(List<Jobs> read) {
        read.forEach(this::add);
    }

    static int step(@Nullable Integer step) {
        return step == null ? NEVER : step;
    }

    private void add(Jobs jobs) {
        addAt(arrived, jobs.arrived(), jobs.count());
        JobState state = jobs.state();
        firstDone = state == JobState.DONE ? Math.min(firstDone, jobs.enqueued()) : firstDone;
        if (state == JobState.OTHER
                || state == JobState.SCHEDULED
                || (state.isFinished() && jobs.finished() == NEVER)) {
            return;
        }
        int finished = state.isFinished() ? jobs.finished() : NEVER;
        int ended = jobs.finishWatched() ? NEVER : finished;
        if (state == JobState.CANCELLED) {
            addAt(removed, ended, jobs.count());
        } else {
            addAt(completed, ended, jobs.count());
            addAt(extraAttempts, ended, jobs.extraAttempts());
            addAt(failed, state == JobState.FAILED ? ended : NEVER, jobs.count());
        }
        int left = leftQueueAt(jobs, finished);
        // No column says when a retried job was queued again. So it adds no wait, and counts as queued for an hour at
        // most.
        int longestRetry = MAX_RETRY_SECONDS / stepSeconds;
        if (!jobs.retried() || Math.min(0, left) - jobs.ready() <= longestRetry) {
            addBetween(queued, jobs.ready(), left, jobs.count());
        } else if (state == JobState.QUEUED) {
            addBetween(queued, -longestRetry, left, jobs.count());
        }
        if (knowsStarts && !jobs.retried() && left > Math.max(first, jobs.ready())) {
            addWait(Math.max(first, jobs.ready()), jobs.since(), jobs.count());
            addWait(left, jobs.since(), -jobs.count());
        }
        addBetween(state == JobState.PARTIAL ? partial : running, left, finished, jobs.count());
    }

    private static int leftQueueAt(Jobs jobs, int finished) {
        if (jobs.state() == JobState.QUEUED) {
            return NEVER;
        }
        // A running or paused job with no start time is only known to be past the queue.
        return jobs.started() == NEVER && !jobs.state().isFinished()
                ? jobs.ready()
                : Math.min(jobs.started(), finished);
    }

    private void addWait(int step, double since, long count) {
        if (step < 0) {
            waits.computeIfAbsent(step, _ -> new ArrayList<>()).add(new WaitingGroup(since, count));
        }
    }

    private void addAt(long[] counts, int step, long count) {
        if (step >= first && step < 0) {
            counts[step - first] += count;
        }
    }

    private void addBetween(long[] changes, int from, int until, long count) {
        if (Math.max(first, from) < until) {
            addAt(changes, Math.max(first, from), count);
            addAt(changes, until, -count);
        }
    }

    /** Gives the reader every step, oldest first. */
    public void replay(Consumer<Step> reader) {
        TreeMap<Double, Long> backlog = new TreeMap<>();
        double nowQueued = knowsStarts ? 0 : Double.NaN;
        double nowRunning = nowQueued;
        double nowPartial = nowQueued;
        for (int step = first; step < 0; step++) {
            int index = step - first;
            double now = end + (step + 1.0) * stepSeconds;
            for (WaitingGroup change : waits.getOrDefault(step, List.of())) {
                // Jobs that leave may have been merged into the group before theirs.
                Double group = change.count() > 0 ? Double.valueOf(change.since()) : backlog.floorKey(change.since());
                backlog.merge(
                        Objects.requireNonNull(group),
                        change.count(),
                        (had, more) -> had + more == 0 ? null : had + more);
            }
            if (backlog.size() > MAX_WAITING_GROUPS) {
                coarsen(backlog, now);
            }
            List<WaitingGroup> waiting = new ArrayList<>();
            backlog.forEach((since, count) -> waiting.add(new WaitingGroup(since, count)));
            nowQueued += (double) queued[index];
            nowRunning += (double) running[index];
            nowPartial += (double) partial[index];
            reader.accept(new Step(
                    now,
                    (double) arrived[index],
                    knowsFinishes ? (double) completed[index] : Double.NaN,
                    knowsFinishes ? (double) failed[index] : Double.NaN,
                    knowsFinishes ? (double) removed[index] : Double.NaN,
                    knowsAttempts ? (double) extraAttempts[index] : Double.NaN,
                    nowQueued,
                    nowRunning,
                    nowPartial,
                    waiting));
        }
    }

    /** Merges groups of nearly the same wait, so that a queue that stood still for weeks is not quadratic work. */
    private static void coarsen(Map<Double, Long> backlog, double now) {
        List<WaitingGroup> merged = new ArrayList<>();
        for (Map.Entry<Double, Long> group : backlog.entrySet()) {
            if (!merged.isEmpty()
                    && group.getKey() - merged.getLast().since() < MERGED_SHARE_OF_WAIT * (now - group.getKey())) {
                WaitingGroup older = merged.removeLast();
                merged.add(new WaitingGroup(older.since(), older.count() + group.getValue()));
            } else {
                merged.add(new WaitingGroup(group.getKey(), group.getValue()));
            }
        }
        backlog.clear();
        merged.forEach(group -> backlog.put(group.since(), group.count()));
    }
}
