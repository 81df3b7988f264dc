package weir.jobs;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import weir.model.Capabilities;
import weir.model.Finding;
import weir.model.JobState;
import weir.model.Reading;

/** The jobs that a finding is about. */
public final class FindingJobs {
    /** A finding rests on the minute before its start. */
    private static final Duration EVIDENCE = Duration.ofMinutes(1);

    private FindingJobs() {}

    /** Empty for a doubt about the numbers that no job is the cause of. */
    public static Optional<JobFilter> of(Finding finding, Capabilities queue, Reading reading) {
        JobFilter place = JobFilter.ALL.within(finding.place());
        Instant since = finding.since().minus(EVIDENCE);
        return Optional.ofNullable(
                switch (finding.what()) {
                    case FAILING -> failing(place, since, queue);
                    case PAUSED, BLOCKED -> place.withStates(JobState.SCHEDULED, JobState.QUEUED);
                    case DEAD_WORKER -> place.withStates(JobState.RUNNING);
                    case SLOWER, SLOW_WORKER ->
                        queue.knowsFinishTimes() && queue.states().contains(JobState.DONE)
                                ? place.withByFinish(true).withSince(since)
                                : place.withStates(JobState.RUNNING);
                    case UNSURE -> reading.otherValues().isEmpty() ? null : place.withStates(JobState.OTHER);
                    default -> place.withBacklog(true);
                });
    }

    /** Those that stopped during the finding, and those that wait for another attempt. */
    private static JobFilter failing(JobFilter place, Instant since, Capabilities queue) {
        JobFilter stopped = JobFilter.ALL.withStates(JobRow.STOPPED);
        if (queue.knowsFinishTimes()) {
            stopped = stopped.withByFinish(true).withSince(since);
        }
        JobFilter waiting =
                JobFilter.ALL.withStates(JobState.SCHEDULED, JobState.QUEUED).withAttempts(AttemptRange.atLeast(1));
        return queue.countsAttempts()
                ? place.withStates(JobState.SCHEDULED, JobState.QUEUED, JobState.PARTIAL, JobState.FAILED)
                        .withAlternatives(List.of(stopped, waiting))
                : stopped.within(place.names());
    }
}
