package weir.monitor;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.model.Backlog;
import weir.model.Count;
import weir.model.EpochSeconds;
import weir.model.JobState;
import weir.model.StuckBy;
import weir.model.WaitingGroup;
import weir.monitor.tracking.CountKey;
import weir.monitor.tracking.CountedJobs;
import weir.monitor.tracking.JobGroup;

/**
 * Works out how long the backlog has been claimable. A job that is queued again keeps its old enqueue time, so where
 * the table has no ready time, this remembers when each such job was first seen.
 */
final class BacklogClock {
    /** A job that never ran and shows up this long after its enqueue time was cancelled and requeued, if any can be. */
    private static final double LATEST_COMMIT_SECONDS = 60;

    private static final double CLOSE_WATCH_SECONDS = 3;

    private record Key(long second, CountKey cell) {}

    /**
     * Jobs of one group that joined the backlog together.
     *
     * @param seenAt when they were first seen queued again, or NaN if they wait from their enqueue time
     * @param unwatched they may have joined well before that
     */
    private record Cohort(double seenAt, long count, boolean unwatched) {}

    private Map<Key, Deque<Cohort>> cohorts = new HashMap<>();
    private double lastAsOf = Double.NaN;
    private boolean anySettledUnrun;

    @Nullable
    Backlog measure(CountedJobs stock, StuckBy stuckBy) {
        CountedJobs.Basis queued = stock.bases().get(JobState.QUEUED);
        CountedJobs.Basis running = stock.bases().get(JobState.RUNNING);
        if (queued == null || running == null) {
            return null;
        }
        double now = queued.asOf();
        List<WaitingGroup> waiting = new ArrayList<>();
        Map<Key, JobGroup> untimed = new HashMap<>();
        long expired = 0;
        double firstEnqueued = now;
        for (JobGroup group : stock.unfinished()) {
            if (group.state() != JobState.QUEUED && !group.leaseExpired()) {
                continue;
            }
            expired += group.leaseExpired() ? group.count() : 0;
            firstEnqueued =
                    Double.isFinite(group.enqueued()) ? Math.min(firstEnqueued, group.enqueued()) : firstEnqueued;
            if (Double.isFinite(group.timer())) {
                // A job may be given a ready time in the past, and has not waited since then.
                boolean backdated =
                        Double.isFinite(group.enqueued()) && group.enqueued() > group.timer() && !group.leaseExpired();
                waiting.add(new WaitingGroup(backdated ? group.enqueued() : group.timer(), group.count()));
            } else {
                untimed.merge(new Key(group.second(), group.cell()), group, BacklogClock::together);
            }
        }
        Map<Key, Deque<Cohort>> next = new HashMap<>();
        boolean lowerBounds = false;
        for (Map.Entry<Key, JobGroup> entry : untimed.entrySet()) {
            JobGroup group = entry.getValue();
            Deque<Cohort> known = follow(cohorts.getOrDefault(entry.getKey(), new ArrayDeque<>(1)), group, now);
            next.put(entry.getKey(), known);
            for (Cohort cohort : known) {
                waiting.add(new WaitingGroup(
                        Double.isNaN(cohort.seenAt()) ? group.enqueued() : cohort.seenAt(), cohort.count()));
                lowerBounds |= cohort.unwatched();
            }
        }
        cohorts = next;
        lastAsOf = now;
        anySettledUnrun =
                stock.all().sum(cell -> cell.attempt() == 0 && cell.state().isFinished()) > 0;
        CountedJobs.Basis basis = queued.and(running);
        Count size = new Count(
                waiting.stream().mapToLong(WaitingGroup::count).sum(),
                basis.exact(),
                EpochSeconds.instant(basis.asOf()));
        return new Backlog(
                size,
                expired,
                WaitingGroup.ages(waiting, now),
                lowerBounds,
                now - firstEnqueued,
                List.copyOf(waiting),
                stuckBy);
    }

    /** Brings a group's cohorts to its new size: growth is a new cohort, and workers take the longest waiting. */
    private Deque<Cohort> follow(Deque<Cohort> known, JobGroup group, double now) {
        long growth = group.count() - known.stream().mapToLong(Cohort::count).sum();
        if (growth > 0) {
            boolean again = group.cell().attempt() > 0
                    || !Double.isFinite(group.enqueued())
                    || (anySettledUnrun && group.enqueued() < lastAsOf - LATEST_COMMIT_SECONDS);
            boolean watched = now - lastAsOf <= CLOSE_WATCH_SECONDS;
            known.addLast(new Cohort(again ? now : Double.NaN, growth, again && !watched));
        }
        while (growth < 0) {
            Cohort oldest = known.removeFirst();
            growth += oldest.count();
            if (growth > 0) {
                known.addFirst(new Cohort(oldest.seenAt(), growth, oldest.unwatched()));
            }
        }
        return known;
    }

    /** The steps of a sweep each give their part of a group. */
    private static JobGroup together(JobGroup one, JobGroup other) {
        return new JobGroup(
                one.cell(),
                one.second(),
                one.count() + other.count(),
                Math.min(one.enqueued(), other.enqueued()),
                one.timer(),
                0);
    }
}
