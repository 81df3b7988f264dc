package weir.mapping.resolve;

import java.time.Duration;
import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.mapping.spec.StuckRule;
import weir.model.Durations;
import weir.model.Field;

/**
 * What a job's row tells of the worker that claimed it, as SQL that an action may rely on. A timeout that may have
 * begun before the claim tells nothing: it makes a job that waited long look stuck as soon as it starts. No row shows
 * whether a time such as updated_at was written by the claim or before it, so only the mapping can say.
 *
 * @param deadline when that worker may be taken for dead; null if no row tells, and NULL in a row that does not
 * @param unclaimed true of the rows that show that no worker has had them
 * @param columns the names of those that the deadline is read from or, with no deadline, that show a claim
 */
public record ClaimDeadline(@Nullable String deadline, String unclaimed, Set<String> columns) {
    public static ClaimDeadline of(MappedQueue queue) {
        MappedTable jobs = queue.jobs();
        StuckRule stuck = queue.mapping().stuck();
        if (stuck == null && jobs.has(Field.LEASE_EXPIRES)) {
            return new ClaimDeadline(jobs.sql(Field.LEASE_EXPIRES), "false", read(queue, Field.LEASE_EXPIRES));
        }
        String deadline = stuck == null ? null : deadline(queue, stuck);
        if (stuck != null && deadline != null) {
            return new ClaimDeadline(
                    deadline,
                    "false",
                    Stream.of(stuck.since().columnsRead(jobs.relation(), jobs.alias()), read(queue, Field.STARTED_AT))
                            .flatMap(Set::stream)
                            .collect(Collectors.toSet()));
        }
        return new ClaimDeadline(null, unclaimed(jobs), read(queue, Field.STARTED_AT, Field.ATTEMPT));
    }

    public static String unclaimed(MappedTable jobs) {
        return jobs.has(Field.STARTED_AT) || jobs.has(Field.ATTEMPT)
                ? "(" + jobs.sql(Field.STARTED_AT) + " IS NULL AND coalesce(" + jobs.sql(Field.ATTEMPT) + ", 0) = 0)"
                : "false";
    }

    /**
     * How long a running job's row must stay unwritten for its worker to be taken for dead. Null if the mapping does
     * not say, or if its state is computed, as from a lock or another table, so that a claim need not write the row.
     */
    public static @Nullable Duration longestRun(MappedQueue queue) {
        StuckRule stuck = queue.mapping().stuck();
        return stuck == null || !queue.jobs().isStored(Field.STATE) ? null : allowance(queue, stuck);
    }

    /** A deadline, or SQL that may hold part of the allowance, does not say how long a run may take. */
    private static @Nullable Duration allowance(MappedQueue queue, StuckRule stuck) {
        boolean bare = !stuck.since().columns().isEmpty()
                || stuck.since().equals(queue.mapping().jobs().allColumns().get(Field.ENQUEUED_AT));
        return bare && stuck.after() != null ? Durations.parse(stuck.after()) : null;
    }

    private static @Nullable String deadline(MappedQueue queue, StuckRule stuck) {
        MappedTable jobs = queue.jobs();
        Set<String> since = stuck.since().columnsRead(jobs.relation(), jobs.alias());
        Set<String> wait = read(queue, Field.ENQUEUED_AT, Field.READY_AT);
        Set<String> start = read(queue, Field.STARTED_AT);
        String timeout = jobs.sql(Field.LEASE_EXPIRES);
        String started = jobs.sql(Field.STARTED_AT);
        if (!Collections.disjoint(since, wait)) {
            return null;
        }
        if (stuck.setAtClaim() || (!start.isEmpty() && start.equals(since))) {
            return timeout;
        }
        if (start.isEmpty() || !Collections.disjoint(start, wait)) {
            return null;
        }
        if (allowance(queue, stuck) == null && Collections.disjoint(since, start)) {
            return null;
        }
        return "(CASE WHEN " + started + " IS NOT NULL THEN greatest(" + timeout + ", " + started + " + "
                + stuck.interval() + ") END)";
    }

    private static Set<String> read(MappedQueue queue, Field... fields) {
        return Stream.of(fields)
                .filter(queue.jobs()::has)
                .map(field -> Objects.requireNonNull(
                        queue.mapping().jobs().allColumns().get(field)))
                .flatMap(expression -> expression
                        .columnsRead(queue.jobs().relation(), queue.jobs().alias())
                        .stream())
                .collect(Collectors.toSet());
    }
}
