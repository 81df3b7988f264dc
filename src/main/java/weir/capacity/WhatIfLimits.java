package weir.capacity;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import weir.model.UsageException;

/** The range check on a what-if's inputs, and the bounds that several share. */
public final class WhatIfLimits {
    public static final int MAX_WORKERS = 1_000_000;
    static final double MAX_RATE = 1e9;

    private WhatIfLimits() {}

    /** Refuses a value outside the range, and NaN. One that is not given passes. */
    static void require(String what, @Nullable Number given, double min, double max) {
        double value = given == null ? min : given.doubleValue();
        if (!(value >= min && value <= max)) {
            throw new UsageException(what + " must be from " + plain(min) + " to " + plain(max) + ", not "
                    + (Double.isFinite(value) && Math.abs(value) < 1e18 ? plain(value) : value) + ".");
        }
    }

    private static String plain(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }
}
