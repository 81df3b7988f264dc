package weir.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.Locale;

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
}
