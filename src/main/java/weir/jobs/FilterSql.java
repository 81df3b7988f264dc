package weir.jobs;

import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import weir.mapping.resolve.MappedQueue;
import weir.model.Dimension;
import weir.model.Field;
import weir.model.UsageException;
import weir.scan.Condition;
import weir.scan.TypedEquality;

/** A {@link JobFilter} as SQL for one queue. */
final class FilterSql {
    private FilterSql() {}

    static Condition of(JobFilter filter, MappedQueue queue) {
        Condition all = Condition.TRUE;
        if (!filter.states().isEmpty()) {
            all = Condition.of(filter.states().stream()
                    .sorted()
                    .map(queue::inState)
                    .collect(Collectors.joining(" OR ", "(", ")")));
        }
        if (!filter.keys().isEmpty()) {
            all = all.and(Condition.keys(queue, "filter_keys", filter.keys()));
        }
        if (filter.searched() != null) {
            all = all.and(filter.searched().where());
        }
        if (filter.backlog()) {
            all = all.and(Condition.of(queue.inBacklog()));
        }
        if (filter.expiredLease()) {
            require(queue, Field.LEASE_EXPIRES, "expired lease");
            all = all.and(Condition.of(queue.leaseExpired()));
        }
        for (Dimension dimension : Dimension.values()) {
            String name = filter.name(dimension);
            if (name != null) {
                Field field = dimension.field();
                require(queue, field, dimension.word());
                all = all.and(TypedEquality.of(queue.tableOf(field), field, List.of(name)));
            }
        }
        if (filter.attempts() != null) {
            require(queue, Field.ATTEMPT, "attempt");
            all = all.and(within(queue.jobs().sql(Field.ATTEMPT), filter.attempts()));
        }
        if (filter.since() != null || filter.until() != null) {
            require(queue, Field.ENQUEUED_AT, "time");
        }
        String enqueued = queue.jobs().sql(queue.listedBy());
        if (filter.since() != null) {
            all = all.and(Condition.of(
                    enqueued + " >= :since", "since", filter.since().atOffset(ZoneOffset.UTC)));
        }
        if (filter.until() != null) {
            all = all.and(
                    Condition.of(enqueued + " < :until", "until", filter.until().atOffset(ZoneOffset.UTC)));
        }
        if (filter.errorText() != null) {
            if (!queue.capabilities().keepsErrors()) {
                throw lacks(queue, Field.ERROR, "error text");
            }
            all = all.and(ErrorSql.contains(queue, filter.errorText()));
        }
        if (filter.failureGroup() != null) {
            all = all.and(Condition.of(
                    ErrorSql.groupName(ErrorSql.start(queue)) + " = :failure_group",
                    "failure_group",
                    filter.failureGroup()));
        }
        return all;
    }

    /** A NULL attempt counts as 0. */
    private static Condition within(String attempt, AttemptRange range) {
        return new Condition(
                        attempt + " BETWEEN :least_attempt AND :most_attempt",
                        Map.of("least_attempt", range.least(), "most_attempt", range.most()))
                .or(range.least() == 0 ? Condition.of(attempt + " IS NULL") : Condition.FALSE);
    }

    private static void require(MappedQueue queue, Field field, String what) {
        if (!queue.capabilities().records(field)) {
            throw lacks(queue, field, what);
        }
    }

    private static UsageException lacks(MappedQueue queue, Field field, String what) {
        return new UsageException(queue.name() + " has no column for \"" + field.word()
                + "\", so Weir cannot filter by " + what + ". Leave that out, or name the column in a mapping.");
    }
}
