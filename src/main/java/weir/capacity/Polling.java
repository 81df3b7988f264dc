package weir.capacity;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import weir.model.UsageException;

/** Workers that ask for jobs on a timer: each takes at most {@code batch} of them every so many seconds. */
public record Polling(int batch, double seconds) {
    public Polling {
        WhatIfLimits.require("The poll batch", batch, 1, 1_000_000);
        WhatIfLimits.require("The poll interval, in seconds,", seconds, 0.001, 86_400);
    }

    /** Null if neither is given. */
    public static @Nullable Polling of(@Nullable Integer batch, @Nullable Duration interval) {
        if ((batch == null) != (interval == null)) {
            throw new UsageException("Give the poll batch and the poll interval together, such as 5 jobs every 2s.");
        }
        return batch == null || interval == null ? null : new Polling(batch, interval.toMillis() / 1000.0);
    }

    /** The most jobs a second that one worker can claim, however fast it works. */
    public double ceiling() {
        return batch / seconds;
    }

    /**
     * Half the interval, since a job arrives at any moment between two polls. Workers that poll out of step shorten it.
     */
    public double meanPickupSeconds() {
        return seconds / 2;
    }
}
