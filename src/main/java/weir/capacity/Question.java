package weir.capacity;

import org.jspecify.annotations.Nullable;

/**
 * What a review is asked, and what only its reader knows.
 *
 * @param workersToday how many there are; null if not stated. Where the record names no workers, they are also taken
 *     for those that earned the service rate
 * @param targetSeconds the longest that a job should wait to be claimed
 * @param growthPercent how many more jobs arrive than did
 * @param limit the jobs a second that a dependency allows; null to go by the measured plateau, if any
 * @param consumers how many separate services must each receive every job
 * @param routineReplay whether finished work is read again as a matter of course
 */
public record Question(
        @Nullable Integer workersToday,
        double targetSeconds,
        double growthPercent,
        @Nullable Double limit,
        @Nullable Polling polling,
        int consumers,
        boolean routineReplay) {

    public static final Question USUAL = new Question(null, 300, 0, null, null, 1, false);

    public Question {
        if (workersToday != null) {
            Bounds.require("Today's workers", workersToday, 1, Bounds.MOST_WORKERS);
        }
        Bounds.require("The longest wait, in seconds,", targetSeconds, 1, 7 * 86_400);
        Bounds.require("Growth, in percent,", growthPercent, -99, 10_000_000);
        if (limit != null) {
            Bounds.require("The limit, in jobs a second,", limit, 0.001, Bounds.MOST_RATE);
        }
        Bounds.require("The consumers of a job", consumers, 1, 1000);
    }

    /** What arrivals are multiplied by. */
    public double growth() {
        return 1 + growthPercent / 100;
    }
}
