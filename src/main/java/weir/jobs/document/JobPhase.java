package weir.jobs.document;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.jobs.JobRow;
import weir.model.JobState;
import weir.model.StuckBy;

/**
 * One bar of a job's timeline, such as waiting or running. A row keeps only its latest attempt, so earlier
 * attempts and the waits between them are one phase.
 *
 * @param like the state whose colour it takes; {@code OTHER} where waiting and running cannot be told apart
 * @param ongoing it lasts until now
 */
public record JobPhase(String name, JobState like, Instant from, Instant to, boolean ongoing) {
    public double seconds() {
        return (to.toEpochMilli() - from.toEpochMilli()) / 1000.0;
    }

    /** The job's phases in order, as far as its times are known. */
    public static List<JobPhase> of(JobRow job) {
        if (job.enqueuedAt() == null) {
            return List.of();
        }
        Sequence phases = new Sequence(job.enqueuedAt(), job.readAt());
        int attempts = job.attempt() == null ? 0 : job.attempt();
        if (job.state() == JobState.QUEUED || job.state() == JobState.SCHEDULED) {
            boolean again = attempts > 0 || job.startedAt() != null;
            if (again && job.readyAt() == null) {
                phases.until(job.readAt(), "Earlier attempts and waiting", JobState.OTHER);
            } else {
                phases.until(
                        job.readyAt(),
                        again ? "Earlier attempts" : "Scheduled",
                        again ? JobState.OTHER : JobState.SCHEDULED);
                phases.until(job.readAt(), "Waiting", JobState.QUEUED);
            }
            return phases.all;
        }
        Instant runningUntil = job.leaseExpired() ? job.leaseExpires() : job.readAt();
        Instant end = job.state() == JobState.RUNNING ? runningUntil : job.finishedAt();
        if (job.startedAt() == null) {
            phases.until(end, "Waiting and running", JobState.OTHER);
        } else {
            if (attempts > 1) {
                phases.until(job.startedAt(), "Waiting and earlier attempts", JobState.OTHER);
            } else {
                if (job.readyAt() != null && job.readyAt().isBefore(job.startedAt())) {
                    phases.until(job.readyAt(), "Scheduled", JobState.SCHEDULED);
                }
                phases.until(job.startedAt(), "Waiting", JobState.QUEUED);
            }
            phases.until(
                    end,
                    job.leaseExpired() && job.stuckBy() == StuckBy.LEASE ? "With a worker" : "Running",
                    JobState.RUNNING);
        }
        if (job.leaseExpired()) {
            phases.until(
                    job.readAt(),
                    job.stuckBy() == StuckBy.LEASE
                            ? "Waiting again"
                            : job.stuckBy().label(),
                    JobState.QUEUED);
        } else if (job.state() == JobState.PARTIAL) {
            String unknown = job.startedAt() == null ? "Waiting, running and paused" : "Running, then paused";
            phases.until(
                    job.readAt(), end == null ? unknown : "Paused", end == null ? JobState.OTHER : JobState.PARTIAL);
        }
        return phases.all;
    }

    private static final class Sequence {
        private final List<JobPhase> all = new ArrayList<>();
        private final Instant now;
        private Instant reached;

        Sequence(Instant start, Instant now) {
            this.reached = start;
            this.now = now;
        }

        void until(@Nullable Instant end, String name, JobState like) {
            if (end != null && end.isAfter(reached)) {
                Instant to = end.isAfter(now) ? now : end;
                if (to.isAfter(reached)) {
                    all.add(new JobPhase(name, like, reached, to, to.equals(now)));
                    reached = to;
                }
            }
        }
    }
}
