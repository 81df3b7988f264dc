package weir.capacity;

import org.jspecify.annotations.Nullable;

/**
 * The user's input to a capacity review: the longest acceptable wait, and facts that the table cannot show.
 *
 * @param workersToday how many there are; null if not stated. Where the record names no workers, this is also taken as
 *     the number that ran when the service rate was measured
 * @param targetSeconds the longest that a job should wait to be claimed
 * @param growthPercent how many more jobs arrive than did
 * @param limit the jobs a second that a dependency allows; null to go by the measured plateau, if any
 * @param consumers how many separate services must each receive every job
 * @param routineReplay whether finished jobs are routinely processed again
 */
public record ReviewQuestion(
        @Nullable Integer workersToday,
        double targetSeconds,
        double growthPercent,
        @Nullable Double limit,
        @Nullable Polling polling,
        int consumers,
        boolean routineReplay) {

    public static final ReviewQuestion USUAL = new ReviewQuestion(null, 300, 0, null, null, 1, false);

    public ReviewQuestion {
        WhatIfLimits.require("Today's workers", workersToday, 1, WhatIfLimits.MAX_WORKERS);
        WhatIfLimits.require("The longest wait, in seconds,", targetSeconds, 1, 7 * 86_400);
        WhatIfLimits.require("Growth, in percent,", growthPercent, -99, 10_000_000);
        WhatIfLimits.require("The limit, in jobs a second,", limit, 0.001, WhatIfLimits.MAX_RATE);
        WhatIfLimits.require("The consumers of a job", consumers, 1, 1000);
    }

    /** What arrivals are multiplied by. */
    public double growth() {
        return 1 + growthPercent / 100;
    }

    /** Without the workers and the limit, which were stated for all named queues together. */
    public ReviewQuestion ofOneQueue() {
        return new ReviewQuestion(null, targetSeconds, growthPercent, null, polling, consumers, routineReplay);
    }
}
