package weir.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How a waiting job reaches a worker, which decides what a retry must write. */
public enum Delivery {
    /** Workers look for waiting jobs in the table. */
    POLL,
    /** Workers hear of a job only when its outbox row is published. */
    OUTBOX,
    /** Something that Weir cannot reach tells the workers, so no action is safe. */
    BROKER;

    public static final String NO_BROKER =
            "A broker tells workers of these jobs, and Weir cannot send to one. Retry or cancel them in the application.";

    @JsonCreator
    public static Delivery parse(String typed) {
        return Arrays.stream(values())
                .filter(delivery -> delivery.word().equalsIgnoreCase(typed.strip()))
                .findFirst()
                .orElseThrow(() ->
                        new UsageException("\"" + typed + "\" is not a way of delivery. Use poll, outbox or broker."));
    }

    @JsonValue
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether workers have been told of a job in that state through the outbox, or will be. */
    public boolean hasAnnounced(JobState state) {
        return this == OUTBOX && (state == JobState.QUEUED || state == JobState.SCHEDULED);
    }

    /** Whether a job needs a new outbox row for that change. A job that had no row has no state before. */
    public boolean mustAnnounce(@Nullable JobState before, JobState after) {
        return hasAnnounced(after) && (before == null || !hasAnnounced(before));
    }

    /** Whether actions must write to the outbox. A revived job then goes last, whatever its enqueue time. */
    public boolean needsOutbox() {
        return this == OUTBOX;
    }
}
