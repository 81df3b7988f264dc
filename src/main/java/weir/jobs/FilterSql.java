package weir.jobs;

import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import weir.mapping.resolve.MappedQueue;
import weir.model.Capabilities;
import weir.model.Dimension;
import weir.model.Field;
import weir.model.JobState;
import weir.model.UsageException;
import weir.scan.Condition;
import weir.scan.TypedEquality;

/** A {@link JobFilter} as SQL for one queue. */
public final class FilterSql {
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
        if (filter.isTimed()) {
            all = all.and(inPeriod(filter, queue));
        }
        for (Field field : JobFilter.TEXT_FIELDS) {
            String text = filter.texts().get(field);
            if (text != null) {
                all = all.and(holds(queue, field, text));
            }
        }
        if (!filter.failureGroups().isEmpty()) {
            all = all.and(ErrorSql.inGroups(queue, filter.failureGroups()));
        }
        if (!filter.alternatives().isEmpty()) {
            all = all.and(Condition.anyOf(filter.alternatives().stream()
                    .map(alternative -> of(alternative, queue))
                    .toList()));
        }
        return all;
    }

    private static Condition inPeriod(JobFilter filter, MappedQueue queue) {
        require(
                queue,
                filter.byFinish() ? Field.FINISHED_AT : Field.ENQUEUED_AT,
                filter.byFinish() ? "finish time" : "time");
        String time = queue.jobs().sql(filter.byFinish() ? Field.FINISHED_AT : queue.listedBy());
        Condition all = filter.byFinish() ? Condition.of(hasEnded(queue)) : Condition.TRUE;
        if (filter.since() != null) {
            all = all.and(
                    Condition.of(time + " >= :since", "since", filter.since().atOffset(ZoneOffset.UTC)));
        }
        if (filter.until() != null) {
            all = all.and(
                    Condition.of(time + " < :until", "until", filter.until().atOffset(ZoneOffset.UTC)));
        }
        return all;
    }

    /** A job that is tried again may keep the finish time of its last attempt, so only its state tells. */
    public static String hasEnded(MappedQueue queue) {
        return "(" + queue.jobs().inStates(List.of(JobState.SCHEDULED, JobState.QUEUED, JobState.RUNNING))
                + ") IS NOT TRUE";
    }

    private static Condition holds(MappedQueue queue, Field field, String text) {
        if (!canLookIn(queue.capabilities(), field)) {
            throw lacks(queue, field, field.word().replace('_', ' ') + " text");
        }
        if (text.indexOf(0) >= 0) {
            return Condition.FALSE;
        }
        List<String> spellings = TextSql.spellings(List.of(text));
        if (field == Field.ERROR) {
            return ErrorSql.contains(queue, text);
        } else if (field == Field.FILE_NAME) {
            return TextSql.hasWordsInOrder(queue.tableOf(field).sql(field), spellings);
        } else if (queue.search() != null) {
            return TextSql.ownSearch(queue.search(), List.of(text));
        }
        String payload = "CAST(" + TextSql.payload(queue.jobs()) + " AS text)";
        return TextSql.hasWord(text)
                ? TextSql.hasWordsInARow(payload, spellings)
                : Condition.of("strpos(" + payload + ", :payload_text) > 0", "payload_text", text);
    }

    /** For one of the {@link JobFilter#TEXT_FIELDS}. */
    public static boolean canLookIn(Capabilities queue, Field field) {
        return switch (field) {
            case ERROR -> queue.keepsErrors();
            case PAYLOAD -> queue.searchesPayloads();
            default -> queue.records(field);
        };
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
