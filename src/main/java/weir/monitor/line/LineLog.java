package weir.monitor.line;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weir.mapping.resolve.MappedQueue;
import weir.model.JobState;
import weir.monitor.rates.JobMoves;
import weir.monitor.rates.MoveLog.Interval;
import weir.monitor.tracking.TrackedJob;
import weir.monitor.tracking.TrackedJobs;

/** How each named queue has been served lately, poll by poll. One thread at a time may use it. */
public final class LineLog {
    static final double KEPT_SECONDS = 1800;
    /** With many queues, kinds and priorities the log is shorter, so that it stays within a few megabytes. */
    private static final int MAX_ENTRIES = 40_000;

    /** What happened between two polls, by named queue. */
    record Step(double from, double to, Map<@Nullable String, QueueStep> queues) {
        double seconds() {
            return to - from;
        }

        List<QueueStep> of(Set<@Nullable String> names) {
            return names.stream().map(queues::get).filter(Objects::nonNull).toList();
        }

        private int entries() {
            return queues.values().stream()
                    .mapToInt(queue -> 1 + queue.tallies.size())
                    .sum();
        }
    }

    private final Deque<Step> steps = new ArrayDeque<>();
    private final SharedWorkers workers = new SharedWorkers();
    private int entries;

    /** Notes one poll's moves, and the jobs that wait or run after it. */
    public void add(Interval interval, Collection<TrackedJob> active) {
        double now = interval.to();
        Step step = new Step(interval.from(), now, new HashMap<>());
        for (JobMoves job : interval.jobs()) {
            queueIn(step, job.row().counted().queue()).add(job, now);
            if (job.moves().started() > 0 && job.worker() != null) {
                workers.took(job.worker(), job.row().counted().queue(), now);
            }
        }
        List<String> atWork = new ArrayList<>();
        for (TrackedJob job : active) {
            if (job.hasWaitedSince(step.from())) {
                queueIn(step, job.queue()).backlogged = true;
            } else if (job.state() == JobState.RUNNING && !job.isExpired(now)) {
                queueIn(step, job.queue()).tallyOf(job.row()).running++;
                if (job.row().worker() != null) {
                    atWork.add(job.row().worker());
                }
            }
        }
        workers.sawAtWork(atWork, now);
        if (step.seconds() > 0) {
            steps.addLast(step);
            entries += step.entries();
        }
        // The oldest steps lie in the future once the database's clock has been set back.
        while (!steps.isEmpty()
                && (entries > MAX_ENTRIES
                        || steps.getFirst().from() < now - KEPT_SECONDS
                        || steps.getFirst().to() > now)) {
            entries -= steps.removeFirst().entries();
        }
    }

    private static QueueStep queueIn(Step step, @Nullable String queue) {
        return step.queues().computeIfAbsent(queue, _ -> new QueueStep());
    }

    /**
     * A copy of the lines as they stand, which another thread may question.
     *
     * @param whole the states of which every job is among those followed
     */
    public Lines lines(MappedQueue queue, TrackedJobs jobs, Set<JobState> whole, boolean withTenants, double now) {
        List<TrackedJob> all = new ArrayList<>(jobs.size());
        all.addAll(jobs.active());
        all.addAll(jobs.resting());
        return new Lines(
                new LineFinder(queue, all, List.copyOf(steps), workers.pools(), now),
                queue,
                all,
                whole,
                withTenants,
                now);
    }
}
