package weir.browse;

import java.time.ZoneOffset;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import weir.mapping.Field;
import weir.mapping.MappedQueue;
import weir.queue.UsageException;

/** A predicate and its parameters: put {@code sql} in a slot and pass {@code values} to {@code bindMap}. */
public record Condition(String sql, Map<String, Object> values) {
    static final Condition TRUE = of("true");
    static final Condition FALSE = of("false");

    static Condition of(String sql) {
        return new Condition(sql, Map.of());
    }

    static Condition of(String sql, String parameter, Object value) {
        if (value instanceof String text && text.indexOf(0) >= 0) {
            // PostgreSQL can neither store nor be asked for a NUL.
            return FALSE;
        }
        return new Condition(sql, Map.of(parameter, value));
    }

    static Condition keys(MappedQueue queue, Collection<String> keys) {
        return keys(queue, "keys", keys);
    }

    private static Condition keys(MappedQueue queue, String parameter, Collection<String> keys) {
        return of(queue.jobs().keyIn(":" + parameter), parameter, keys.toArray(String[]::new));
    }

    static Condition anyOf(Collection<Condition> choices) {
        return choices.stream().reduce(FALSE, Condition::or);
    }

    Condition or(Condition other) {
        return equals(FALSE) ? other : other.equals(FALSE) ? this : join(" OR ", other);
    }

    Condition and(Condition other) {
        return equals(TRUE) ? other : join(" AND ", other);
    }

    private Condition join(String operator, Condition other) {
        Map<String, Object> both = new HashMap<>(values);
        both.putAll(other.values);
        return new Condition("(" + sql + operator + other.sql + ")", both);
    }

    static Condition of(JobFilter filter, MappedQueue queue) {
        Condition all = TRUE;
        if (!filter.states().isEmpty()) {
            all = of(filter.states().stream()
                    .sorted()
                    .map(queue::inState)
                    .collect(Collectors.joining(" OR ", "(", ")")));
        }
        if (!filter.keys().isEmpty()) {
            all = all.and(keys(queue, "filter_keys", filter.keys()));
        }
        if (filter.backlog()) {
            all = all.and(of(queue.inBacklog()));
        }
        if (filter.expiredLease()) {
            require(queue, Field.LEASE_EXPIRES, "expired lease");
            all = all.and(of(queue.leaseExpired()));
        }
        if (filter.tenant() != null) {
            require(queue, Field.TENANT, "tenant");
            all = all.and(Equality.of(queue.tableOf(Field.TENANT), Field.TENANT, List.of(filter.tenant())));
        }
        if (filter.attempts() != null) {
            require(queue, Field.ATTEMPT, "attempt");
            String attempt = queue.jobs().sql(Field.ATTEMPT);
            all = all.and(of(
                            attempt + " >= :least_attempt",
                            "least_attempt",
                            filter.attempts().least()))
                    .and(of(
                            attempt + " <= :most_attempt",
                            "most_attempt",
                            filter.attempts().most()));
        }
        if (filter.since() != null || filter.until() != null) {
            require(queue, Field.ENQUEUED_AT, "time");
        }
        String enqueued = queue.jobs().sql(queue.listedBy());
        if (filter.since() != null) {
            all = all.and(of(enqueued + " >= :since", "since", filter.since().atOffset(ZoneOffset.UTC)));
        }
        if (filter.until() != null) {
            all = all.and(of(enqueued + " < :until", "until", filter.until().atOffset(ZoneOffset.UTC)));
        }
        if (filter.errorText() != null) {
            if (!Errors.recorded(queue)) {
                throw lacks(queue, Field.ERROR, "error text");
            }
            all = all.and(Errors.contain(queue, filter.errorText()));
        }
        if (filter.failureGroup() != null) {
            all = all.and(of(
                    Errors.folded(Errors.start(queue)) + " = :failure_group", "failure_group", filter.failureGroup()));
        }
        return all;
    }

    private static void require(MappedQueue queue, Field field, String what) {
        if (!queue.has(field)) {
            throw lacks(queue, field, what);
        }
    }

    private static UsageException lacks(MappedQueue queue, Field field, String what) {
        return new UsageException(queue.name() + " has no column for \"" + field.word()
                + "\", so Weir cannot filter by " + what + ". Leave that out, or name the column in a mapping.");
    }
}
