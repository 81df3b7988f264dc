package weir.capacity;

import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The arithmetic of {@code weir plan}: how a fleet copes with a backlog and steady arrivals, in jobs a second. */
public record WhatIfPlan(double backlog, double arrivals, Fleet fleet) {
    public WhatIfPlan {
        WhatIfLimits.require("The backlog", backlog, 0, 1e15);
        WhatIfLimits.require("Arrivals, in jobs a second,", arrivals, 0, WhatIfLimits.MAX_RATE);
    }

    /** How much faster than the arrivals the workers can go. Negative while the backlog grows. */
    public double spare() {
        return surplus(fleet.rate(), arrivals);
    }

    /** Null if the backlog never clears, or one forms. */
    public @Nullable Double drainSeconds() {
        if (backlog == 0 && spare() >= 0) {
            return 0.0;
        }
        return spare() > 0 ? backlog / spare() : null;
    }

    /** The fewest workers that match the arrivals; empty if the limit is below them. */
    public OptionalInt workersToKeepUp() {
        return fleet.fewest(tried -> surplus(tried.rate(), arrivals) >= 0);
    }

    /** The difference, or zero if it is only rounding error: three workers at 0.1 a second equal 0.3 a second. */
    static double surplus(double rate, double needed) {
        return Math.abs(rate - needed) <= 1e-12 * needed ? 0 : rate - needed;
    }
}
