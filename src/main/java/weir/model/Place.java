package weir.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The jobs of one named queue, kind, tenant or worker, or all of them.
 *
 * @param name null for all jobs, and for those that have no such name
 * @param backlog the jobs that a worker could claim now, {@code expired} included
 * @param oldestWait seconds
 * @param passedOver those of the backlog that newer jobs of their named queue have gone ahead of in the last minute
 * @param newestStarted how many seconds ago the newest job to start in the last minute became claimable, among those of the
 *     named queue of its oldest job, or of all for the whole; infinite if none started, or if jobs older than its own
 *     still do
 * @param atWork the running jobs that are not stuck
 * @param backingOff the scheduled jobs that have had an attempt
 * @param held the waiting jobs that no worker may claim, by what holds them
 * @param latest the moves since the reading before
 * @param rates over the last ten seconds; null at first
 * @param trend the rates over the last minute
 * @param runTimes of the attempts that ended in the last minute; null where none could be timed
 * @param failures of the last minute; null if there were none
 * @param error that of the latest attempt to fail in the last minute, with its secrets not yet masked
 */
public record Place(
        @Nullable String name,
        long backlog,
        double oldestWait,
        long passedOver,
        double newestStarted,
        long atWork,
        long expired,
        long backingOff,
        Map<String, Held> held,
        Moves latest,
        @Nullable Rates rates,
        @Nullable Rates trend,
        @Nullable RunTimes runTimes,
        @Nullable Failures failures,
        @Nullable String error) {
    /** Jobs that are held for one reason, and the seconds since the first of them was added. */
    public record Held(long jobs, double oldestAge) {
        public Held plus(Held other) {
            return new Held(jobs + other.jobs, Math.max(oldestAge, other.oldestAge));
        }
    }

    /** How many different jobs had an attempt fail, and the seconds from the first failure to the last. */
    public record Failures(long jobs, double seconds) {}

    /** How long attempts took, in seconds. */
    public record RunTimes(double p50, double p95, TimeHistogram histogram) {}
}
