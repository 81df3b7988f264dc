package weir.model;

/**
 * One point of the time charts. NaN is unknown, and is drawn as a gap, never as zero.
 *
 * @param millis epoch milliseconds, by the database's clock
 * @param reconstructed worked out from the table's timestamps, not watched
 * @param arrivals jobs a second, like {@code completions}
 * @param failedAttempts attempts a second that failed for good or backed off
 * @param expired the running jobs whose lease has expired; they are part of {@code running}
 * @param oldestWait seconds, like the other ages
 */
public record ChartSample(
        long millis,
        boolean reconstructed,
        float arrivals,
        float completions,
        float failedAttempts,
        float scheduled,
        float queued,
        float running,
        float expired,
        float partial,
        float oldestWait,
        float p95Wait,
        float p50Wait,
        float oldestUnpublished) {

    /**
     * A sample in which all is unknown, which breaks every line: Weir was not running, or the database did not answer.
     */
    public static ChartSample gap(long millis) {
        return gap(millis, false);
    }

    public static ChartSample gap(long millis, boolean reconstructed) {
        float unknown = Float.NaN;
        return new ChartSample(
                millis,
                reconstructed,
                unknown,
                unknown,
                unknown,
                unknown,
                unknown,
                unknown,
                unknown,
                unknown,
                unknown,
                unknown,
                unknown,
                unknown);
    }
}
