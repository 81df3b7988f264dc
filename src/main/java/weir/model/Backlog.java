package weir.model;

import java.time.Duration;
import java.util.List;

/**
 * What a worker could claim now: queued jobs, and running jobs whose lease has expired.
 *
 * @param waits how long they have been claimable
 * @param waitsAreLowerBounds some were already queued again when the watch began, and the table does not say when
 * @param oldestAge seconds since the oldest of them was first enqueued, which exceeds its wait after a retry
 * @param waiting the whole distribution behind {@code waits}, in no order
 * @param stuckBy how this queue tells that a running job is stuck; all such jobs count as {@code expiredLeases}
 */
public record Backlog(
        Count size,
        long expiredLeases,
        WaitTimes waits,
        boolean waitsAreLowerBounds,
        double oldestAge,
        List<WaitingGroup> waiting,
        StuckBy stuckBy) {
    /** Such as "8,214 waiting, the oldest for 3m 12s". */
    public String describe() {
        if (size.value() == 0) {
            return "Nothing is waiting";
        }
        return Format.count(size) + " waiting, " + (size.value() == 1 ? "" : "the oldest ") + "for "
                + (waitsAreLowerBounds ? "at least " : "") + Format.duration(waits.oldest());
    }

    /** Always false for a target of zero, which means that none is set. */
    public boolean waitsLongerThan(Duration target) {
        return target.isPositive() && waits.oldest() > (double) target.toSeconds();
    }
}
