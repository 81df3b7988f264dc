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
 * @param atWork the running jobs that are not stuck
 * @param backingOff the scheduled jobs that have had an attempt
 * @param held the waiting jobs that no worker may claim, by what holds them
 * @param latest the moves since the reading before
 * @param rates over the last ten seconds; null at first
 * @param trend the rates over the last minute
 * @param runTimes of the attempts that ended in the last minute; null where none could be timed
 * @param error that of the latest attempt to fail in the last minute, with its secrets not yet masked
 */
public record Place(
        @Nullable String name,
        long backlog,
        double oldestWait,
        long passedOver,
        long atWork,
        long expired,
        long backingOff,
        Map<String, Long> held,
        Moves latest,
        @Nullable Rates rates,
        @Nullable Rates trend,
        @Nullable RunTimes runTimes,
        @Nullable String error) {
    /** How long attempts took, in seconds. */
    public record RunTimes(double p50, double p95) {}
}
