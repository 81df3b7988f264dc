package weir.mapping;

import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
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

    /** See {@link MappedQueue#timedFromClaim}. */
    String timedFromClaim(TableMapping mapping, MappedTable jobs) {
        Set<String> timed = since.columnsRead(jobs);
        Predicate<Field> reads = field -> jobs.has(field)
                && !Collections.disjoint(
                        timed,
                        Objects.requireNonNull(mapping.allColumns().get(field)).columnsRead(jobs));
        if (reads.test(Field.ENQUEUED_AT) || reads.test(Field.READY_AT)) {
            return "false";
        }
        if (reads.test(Field.STARTED_AT) || (heartbeat && !jobs.has(Field.ENQUEUED_AT))) {
            return "true";
        }
        // Any other column, such as updated_at, proves nothing while it holds about the time of the insert.
        return "(" + jobs.sql(Field.LEASE_EXPIRES) + " - " + interval() + " > " + jobs.sql(Field.ENQUEUED_AT)
                + " + interval '1 second')";
    }

    /** The allowance as SQL. */
    String interval() {
        return "interval '" + (after == null ? 0 : Durations.parse(after).toMillis()) + " milliseconds'";
    }
}
