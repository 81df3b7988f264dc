package weir.demo;

import java.time.Duration;

/**
 * How the simulated workers go about their work.
 *
 * @param jobTime what the average upload takes one worker, nearly all of it spent waiting
 * @param batch how many jobs a worker claims at once
 * @param lease how long a claim lasts unless a heartbeat renews it
 * @param grace how long an expired lease is left alone before another worker takes the job
 * @param flaws whether a few documents have a {@link DocumentFlaw}
 * @param routed whether the table has the columns for a named queue, a kind, an urgency and a ready time
 */
record WorkerSettings(Duration jobTime, int batch, Duration lease, Duration grace, boolean flaws, boolean routed) {
    static final WorkerSettings DEMO =
            new WorkerSettings(Duration.ofMillis(333), 5, Duration.ofSeconds(8), Duration.ofSeconds(10), true, true);

    /** The share of the average job's time that goes on fetching and opening the file. */
    private static final double OPENING_SHARE = 0.6;

    double openingSeconds() {
        return seconds(jobTime) * OPENING_SHARE;
    }

    double pageSeconds() {
        return seconds(jobTime) * (1 - OPENING_SHARE) / Upload.MEAN_PAGES;
    }

    /** How long a worker that found nothing waits before it looks again. */
    double idleSeconds() {
        return Math.clamp(seconds(jobTime) * 1.5, 0.05, 0.5);
    }

    static double seconds(Duration duration) {
        return duration.toNanos() / 1e9;
    }
}
