package weir.capacity;

import java.util.OptionalInt;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A number of identical workers for a what-if, with the shared limit and polling that cap their throughput.
 *
 * @param workerRate the jobs a second that one finishes when it never lacks work
 * @param held the jobs that a busy one has claimed at a time, on average; they have left the backlog
 * @param limit the jobs a second that a dependency allows all of them together; null for none
 * @param polling null where a worker asks again as soon as it is free
 */
public record Fleet(
        int workers,
        double workerRate,
        double held,
        @Nullable Double limit,
        @Nullable Polling polling) {

    public Fleet {
        WhatIfLimits.require("The number of workers", workers, 0, WhatIfLimits.MAX_WORKERS);
        WhatIfLimits.require("A worker's rate, in jobs a second,", workerRate, 0, WhatIfLimits.MAX_RATE);
        WhatIfLimits.require("The limit, in jobs a second,", limit, 0, WhatIfLimits.MAX_RATE);
    }

    public Fleet withWorkers(int count) {
        return new Fleet(count, workerRate, held, limit, polling);
    }

    /** The jobs a second that one worker finishes, polling included. */
    private double ratePerWorker() {
        return polling == null ? workerRate : Math.min(workerRate, polling.ceiling());
    }

    /** The jobs a second that they finish while a backlog stands. */
    public double rate() {
        return limit == null ? workers * ratePerWorker() : Math.min(limit, workers * ratePerWorker());
    }

    /** Whether one more worker would add nothing. */
    public boolean isLimited() {
        return limit != null && WhatIfPlan.surplus(limit, workers * ratePerWorker()) <= 0;
    }

    /** The jobs that they have claimed between them. Extra workers that a limit or polling keeps idle add none. */
    double claimedJobs() {
        return workerRate == 0 ? 0 : rate() / workerRate * held;
    }

    /**
     * The fewest such workers that pass the test, by binary search; empty if no number does. More must never fail it.
     */
    OptionalInt fewest(Predicate<Fleet> enough) {
        int low = 0;
        int high = WhatIfLimits.MAX_WORKERS;
        if (!enough.test(withWorkers(high))) {
            return OptionalInt.empty();
        }
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (enough.test(withWorkers(middle))) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return OptionalInt.of(low);
    }
}
