package weir.mapping.spec;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;
import weir.model.Durations;
import weir.model.UsageException;

/**
 * When a running job counts as stuck, in a table with no lease column. It stands in for {@link weir.model.Field#LEASE_EXPIRES}.
 *
 * @param since the time that the job started, or its last heartbeat
 * @param after how long after that, such as {@code 15m}; absent if {@code since} is the deadline itself
 * @param heartbeat whether a live worker keeps moving that time on
 * @param setAtClaim whether every claim sets that time; left out when false, so that trusted fingerprints hold
 */
public record StuckRule(
        FieldExpression since,
        @Nullable String after,
        boolean heartbeat,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean setAtClaim) {
    public StuckRule {
        if (since == null) {
            throw new UsageException("\"stuck\" needs \"since\", the time from which a running job is timed.");
        }
        if (after != null && !Durations.parse(after).isPositive()) {
            throw new UsageException("\"after\" must be longer than nothing, such as \"15m\".");
        }
    }
}
