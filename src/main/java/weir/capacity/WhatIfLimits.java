package weir.capacity;

import java.math.BigDecimal;
import weir.model.UsageException;

/** The limits on what a what-if is asked. */
public final class WhatIfLimits {
    public static final int MAX_WORKERS = 1_000_000;
    static final double MAX_RATE = 1e9;

    private WhatIfLimits() {}

    /** Refuses a value outside the range, and NaN. */
    static void require(String what, double value, double least, double most) {
        if (!(value >= least && value <= most)) {
            throw new UsageException(what + " must be from " + plain(least) + " to " + plain(most) + ", not "
                    + (Double.isFinite(value) && Math.abs(value) < 1e18 ? plain(value) : value) + ".");
        }
    }

    private static String plain(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }
}
