package weir.monitor.findings;

import org.jspecify.annotations.Nullable;
import weir.model.EpochSeconds;
import weir.model.OutboxBacklog;
import weir.model.Rates;

/** Follows the oldest unpublished row, to tell a dispatcher that has stopped from one that is only behind. */
final class OutboxHead {
    private static final double STUCK_SECONDS = 10;

    private double createdAt = Double.NaN;
    private double oldestSince;

    void saw(OutboxBacklog unpublished, double now) {
        double age = unpublished.ages().oldest();
        double head = EpochSeconds.seconds(unpublished.size().asOf()) - age;
        if (Double.isNaN(createdAt) || Math.abs(head - createdAt) > 0.01) {
            // One that is very old at the first reading is taken to have been the oldest all along.
            oldestSince = Double.isNaN(createdAt) && age > 3 * STUCK_SECONDS ? head : now;
            createdAt = head;
        }
    }

    /** The oldest row stays put while new ones pile up. One row that the dispatcher skips is not a stuck dispatcher. */
    boolean isStuck(OutboxBacklog unpublished, @Nullable Rates rates, double now) {
        return unpublished.ages().oldest() >= STUCK_SECONDS
                && now - oldestSince >= STUCK_SECONDS / 2
                && (rates == null || unpublished.size().value() >= rates.arrivals() * STUCK_SECONDS / 2);
    }
}
