package weir.mapping;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import weir.queue.Durations;
import weir.queue.UsageException;

/**
 * When a running job counts as stuck, in a table with no lease column. It stands in for {@link Field#LEASE_EXPIRES}.
 *
 * @param since the time that the job started, or its last heartbeat
 * @param after how long after that, such as {@code 15m}; absent if {@code since} is the deadline itself
 * @param heartbeat whether a live worker keeps moving that time on
 */
public record Stuck(Expression since, @Nullable String after, boolean heartbeat) {
    public Stuck {
        if (since == null) {
            throw new UsageException("\"stuck\" needs \"since\", the time from which a running job is timed.");
        }
        if (after != null && !Durations.parse(after).isPositive()) {
            throw new UsageException("\"after\" must be longer than nothing, such as \"15m\".");
        }
    }

    Duration allowance() {
        return after == null ? Duration.ZERO : Durations.parse(after);
    }
}
