package weir.capacity;

import java.util.Collections;
import weir.history.HistoryBucket;
import weir.history.HistoryOrigin;
import weir.history.Measure;
import weir.history.Resolution;

/**
 * One bucket of history, reduced to the figures that a capacity review uses. NaN is unknown; arrivals are always known.
 *
 * @param from epoch milliseconds, like {@code to}
 * @param seconds how much of that time is on record
 * @param arrived jobs, like the other moves
 * @param backlog the mean, like {@code running}, which leaves out expired leases
 */
public record TraceStep(
        long from,
        long to,
        double seconds,
        HistoryOrigin origin,
        boolean exact,
        double arrived,
        double peakRate,
        double completed,
        double failedAttempts,
        double returned,
        double removed,
        double extraAttempts,
        double backlog,
        double peakBacklog,
        double running,
        double peakExpired,
        double oldestWait) {

    private static final long STEP_MILLIS = 1000L * Resolution.TEN_SECONDS.seconds();

    /** The peak rate comes from the coarser bucket {@code around} it, since one second's arrivals are mostly chance. */
    static TraceStep of(HistoryBucket bucket, HistoryBucket around) {
        double seconds = bucket.covered();
        double expired = bucket.knows(Measure.EXPIRED) ? bucket.mean(Measure.EXPIRED) : 0;
        return new TraceStep(
                bucket.start().toEpochMilli(),
                bucket.end().toEpochMilli(),
                seconds,
                Collections.max(bucket.origins()),
                bucket.exact(),
                bucket.mean(Measure.ARRIVALS) * seconds,
                around.peak(Measure.ARRIVALS),
                bucket.mean(Measure.COMPLETIONS) * seconds,
                bucket.mean(Measure.FAILED_ATTEMPTS) * seconds,
                bucket.mean(Measure.RETURNS) * seconds,
                bucket.mean(Measure.REMOVALS) * seconds,
                bucket.mean(Measure.EXTRA_ATTEMPTS) * seconds,
                bucket.mean(Measure.BACKLOG),
                bucket.peak(Measure.BACKLOG),
                bucket.mean(Measure.RUNNING) - expired,
                expired > 0 ? bucket.peak(Measure.EXPIRED) : 0,
                bucket.peak(Measure.OLDEST_WAIT));
    }

    public double arrivalRate() {
        return arrived / seconds;
    }

    public double completionRate() {
        return completed / seconds;
    }

    boolean knowsBacklog() {
        return !Double.isNaN(backlog);
    }

    /**
     * An estimate of the minimum: as far below the mean as the peak is above it. Exact if the backlog changes evenly.
     */
    double leastBacklog() {
        return Math.max(0, 2 * backlog - peakBacklog);
    }

    /** A rising backlog is at its peak when the step ends, and a falling one when it begins. */
    public double openingBacklog() {
        return arrived > completed ? Math.max(0, peakBacklog - (arrived - completed)) : peakBacklog;
    }

    public double closingBacklog() {
        return arrived > completed ? peakBacklog : leastBacklog();
    }

    /**
     * Whether no gap lies between the two. Only a whole missing ten-second step counts as a gap: reconstruction skips a
     * step that was partly watched, so a few seconds are missing wherever a watch begins or ends.
     */
    public boolean follows(TraceStep earlier) {
        return Math.floorDiv(from, STEP_MILLIS) <= Math.ceilDiv(earlier.to, STEP_MILLIS);
    }

    /** The same step with fewer jobs waiting and running, and the wait of those that remain. */
    TraceStep without(double waiting, double abandoned, double wait) {
        return new TraceStep(
                from,
                to,
                seconds,
                origin,
                exact,
                arrived,
                peakRate,
                completed,
                failedAttempts,
                returned,
                removed,
                extraAttempts,
                Math.max(0, backlog - waiting),
                Math.max(0, peakBacklog - waiting),
                running - abandoned,
                peakExpired,
                wait);
    }

    /** A part of this step in which so many jobs arrived and ended, with the backlog and the waits of another step. */
    TraceStep part(long start, long end, double itsArrived, double itsCompleted, TraceStep levels) {
        double share = (double) (end - start) / (double) (to - from);
        return new TraceStep(
                start,
                end,
                share * seconds,
                origin,
                exact,
                itsArrived,
                peakRate,
                itsCompleted,
                share * failedAttempts,
                share * returned,
                share * removed,
                share * extraAttempts,
                levels.backlog,
                levels.peakBacklog,
                levels.running,
                levels.peakExpired,
                levels.oldestWait);
    }
}
