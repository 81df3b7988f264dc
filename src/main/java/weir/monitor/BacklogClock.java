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
 * Works out how long the backlog has been claimable. A job that is queued requeued keeps its old enqueue time, so where
 * the table has no ready time, this remembers when each such job was first seen.
 */
final class BacklogClock {
    /** A job that never ran and shows up this long after its enqueue time was cancelled and requeued, if any can be. */
    private static final double LATEST_COMMIT_SECONDS = 60;

    private static final double MAX_POLL_GAP_SECONDS = 3;

    private record GroupId(long second, CountKey key) {}

    /** Waiting jobs with no ready time. The steps of a sweep each give a part of them. */
    private record Untimed(long count, double enqueued) {
        Untimed plus(Untimed other) {
            return new Untimed(count + other.count, Math.min(enqueued, other.enqueued));
        }
    }

    /**
     * Jobs of one group that joined the backlog together.
     *
     * @param seenAt when they were first seen queued requeued, or NaN if they wait from their enqueue time
     * @param unwatched they may have joined well before that
     */
    private record Cohort(double seenAt, long count, boolean unwatched) {}

    private Map<GroupId, Deque<Cohort>> cohorts = new HashMap<>();
    private double lastAsOf = Double.NaN;
    private boolean anyCancelledBeforeRunning;

    @Nullable
    Backlog measure(CountedJobs countedJobs, StuckBy stuckBy) {
        CountedJobs.Basis queued = countedJobs.bases().get(JobState.QUEUED);
        CountedJobs.Basis running = countedJobs.bases().get(JobState.RUNNING);
        if (queued == null || running == null) {
            return null;
        }
        double now = queued.asOf();
        List<WaitingGroup> waiting = new ArrayList<>();
        Map<GroupId, Untimed> untimed = new HashMap<>();
        long expired = 0;
        double firstEnqueued = now;
        for (JobGroup group : countedJobs.unfinished()) {
            if (group.state() != JobState.QUEUED && !group.leaseExpired()) {
                continue;
            }
            expired += group.leaseExpired() ? group.count() : 0;
            firstEnqueued =
                    Double.isFinite(group.enqueued()) ? Math.min(firstEnqueued, group.enqueued()) : firstEnqueued;
            double claimableSince = group.leaseExpired() ? group.leaseExpires() : group.readyAt();
            if (Double.isFinite(claimableSince)) {
                // A job may be given a ready time in the past, and has not waited since then.
                boolean backdated = Double.isFinite(group.enqueued()) && group.enqueued() > group.readyAt();
                waiting.add(new WaitingGroup(backdated ? group.enqueued() : claimableSince, group.count()));
            } else {
                untimed.merge(
                        new GroupId(group.second(), group.key()),
                        new Untimed(group.count(), group.enqueued()),
                        Untimed::plus);
            }
        }
        Map<GroupId, Deque<Cohort>> next = new HashMap<>();
        boolean lowerBounds = false;
        for (Map.Entry<GroupId, Untimed> entry : untimed.entrySet()) {
            Untimed group = entry.getValue();
            Deque<Cohort> known = resize(
                    cohorts.getOrDefault(entry.getKey(), new ArrayDeque<>(1)),
                    group,
                    entry.getKey().key().attempt(),
                    now);
            next.put(entry.getKey(), known);
            for (Cohort cohort : known) {
                waiting.add(new WaitingGroup(
                        Double.isNaN(cohort.seenAt()) ? group.enqueued() : cohort.seenAt(), cohort.count()));
                lowerBounds |= cohort.unwatched();
            }
        }
        cohorts = next;
        lastAsOf = now;
        anyCancelledBeforeRunning =
                countedJobs.all().sum(key -> key.attempt() == 0 && key.state().isFinished()) > 0;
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
    private Deque<Cohort> resize(Deque<Cohort> known, Untimed group, int attempt, double now) {
        long growth = group.count() - known.stream().mapToLong(Cohort::count).sum();
        if (growth > 0) {
            boolean requeued = attempt > 0
                    || !Double.isFinite(group.enqueued())
                    || (anyCancelledBeforeRunning && group.enqueued() < lastAsOf - LATEST_COMMIT_SECONDS);
            boolean watched = now - lastAsOf <= MAX_POLL_GAP_SECONDS;
            known.addLast(new Cohort(requeued ? now : Double.NaN, growth, requeued && !watched));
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
}
