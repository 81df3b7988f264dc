package weir.mapping.resolve;

import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.mapping.resolve.Liveness.CancelledRun;
import weir.mapping.spec.ActionsMapping;
import weir.mapping.spec.FieldExpression;
import weir.mapping.spec.Mapping;
import weir.mapping.spec.SqlFragment;
import weir.mapping.spec.StuckRule;
import weir.model.Durations;
import weir.model.Field;
import weir.model.JobState;
import weir.model.StuckBy;

/** Works out a queue's {@link Liveness} from its lease column or its mapping's "stuck". */
record LivenessResolver(Mapping mapping, MappedTable jobs) {

    /** The SQL that stands in for a lease column, given that of the rule's "since". */
    static String expiry(StuckRule stuck, String since) {
        return "(" + since + " + " + interval(stuck) + ")";
    }

    Liveness resolve() {
        StuckRule stuck = mapping.stuck();
        if (stuck != null) {
            return stuck.heartbeat() ? heartbeat(stuck) : timeout(stuck);
        }
        if (!jobs.has(Field.LEASE_EXPIRES)) {
            return new Liveness(StuckBy.NOTHING, noDeadline(), null, null);
        }
        String lease = jobs.sql(Field.LEASE_EXPIRES);
        ClaimDeadline claim = new ClaimDeadline(lease, "false", columnsOf(Field.LEASE_EXPIRES));
        return new Liveness(StuckBy.LEASE, claim, cancelledRun(lease + " >= now()", true), null);
    }

    private Liveness timeout(StuckRule stuck) {
        ClaimDeadline claim = claim(stuck);
        String deadline = claim.deadline();
        CancelledRun cancelled = deadline == null || movesWithCancel(stuck)
                ? null
                : cancelledRun(runNotEnded(stuck, deadline) + " AND " + deadline + " >= now()", true);
        return new Liveness(StuckBy.TIMEOUT, claim, cancelled, longestUnwritten(stuck));
    }

    private Liveness heartbeat(StuckRule stuck) {
        String deadline = jobs.sql(Field.LEASE_EXPIRES);
        // Heartbeats usually stop with the cancel, so only a silence that began before it shows a dead worker.
        String cancelledAt = "least(now(), coalesce(" + jobs.sql(Field.FINISHED_AT) + ", '-infinity'))";
        CancelledRun cancelled = movesWithCancel(stuck)
                ? null
                : cancelledRun(runNotEnded(stuck, deadline) + " AND " + deadline + " >= " + cancelledAt, false);
        return new Liveness(StuckBy.HEARTBEAT, claim(stuck), cancelled, longestUnwritten(stuck));
    }

    private ClaimDeadline claim(StuckRule stuck) {
        String deadline = deadline(stuck);
        if (deadline == null) {
            return noDeadline();
        }
        Set<String> columns = new HashSet<>(columnsOf(stuck.since()));
        columns.addAll(columnsOf(Field.STARTED_AT));
        return new ClaimDeadline(deadline, "false", columns);
    }

    private ClaimDeadline noDeadline() {
        return new ClaimDeadline(null, unclaimed(), columnsOf(Field.STARTED_AT, Field.ATTEMPT));
    }

    /** Null unless the timeout is known to run from the claim, or can be made to by the job's start time. */
    private @Nullable String deadline(StuckRule stuck) {
        Set<String> since = columnsOf(stuck.since());
        Set<String> wait = columnsOf(Field.ENQUEUED_AT, Field.READY_AT);
        Set<String> start = columnsOf(Field.STARTED_AT);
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
        if (statedLength(stuck) == null && Collections.disjoint(since, start)) {
            return null;
        }
        return "(CASE WHEN " + started + " IS NOT NULL THEN greatest(" + timeout + ", " + started + " + "
                + interval(stuck) + ") END)";
    }

    private @Nullable Duration longestUnwritten(StuckRule stuck) {
        return jobs.isStored(Field.STATE) ? statedLength(stuck) : null;
    }

    /** How long a run may take. Null if "since" is the deadline itself, or is SQL, which may add a length of its own. */
    private @Nullable Duration statedLength(StuckRule stuck) {
        boolean plainTime = !stuck.since().columns().isEmpty() || countsFrom(stuck, Field.ENQUEUED_AT);
        return plainTime && stuck.after() != null ? Durations.parse(stuck.after()) : null;
    }

    private @Nullable CancelledRun cancelledRun(String stillHeld, boolean lapses) {
        return mapping.workersHonourCancel() || !jobs.states().contains(JobState.CANCELLED)
                ? null
                : new CancelledRun(
                        "(" + jobs.inStates(List.of(JobState.CANCELLED)) + " AND " + stillHeld + ")", lapses);
    }

    /** True of a job that was claimed and has not been rescheduled since, which would have ended that run. */
    private String runNotEnded(StuckRule stuck, String deadline) {
        String began = jobs.has(Field.STARTED_AT)
                ? jobs.sql(Field.STARTED_AT)
                : "(" + deadline + " - " + interval(stuck) + ")";
        return "(" + jobs.sql(Field.READY_AT) + " > " + began + ") IS NOT TRUE AND NOT " + unclaimed();
    }

    private String unclaimed() {
        return jobs.has(Field.STARTED_AT) || jobs.has(Field.ATTEMPT)
                ? "(" + jobs.sql(Field.STARTED_AT) + " IS NULL AND coalesce(" + jobs.sql(Field.ATTEMPT) + ", 0) = 0)"
                : "false";
    }

    /** A time such as updated_at moves with the cancel itself, and so tells nothing of a claim. */
    private boolean movesWithCancel(StuckRule stuck) {
        Map<String, SqlFragment> touch = ActionsMapping.of(mapping).touch();
        return (touch != null && !Collections.disjoint(touch.keySet(), columnsOf(stuck.since())))
                || countsFrom(stuck, Field.FINISHED_AT);
    }

    private boolean countsFrom(StuckRule stuck, Field field) {
        return stuck.since().equals(mapping.jobs().allColumns().get(field));
    }

    private Set<String> columnsOf(Field... fields) {
        return Stream.of(fields)
                .filter(jobs::has)
                .map(field -> Objects.requireNonNull(mapping.jobs().allColumns().get(field)))
                .flatMap(expression -> columnsOf(expression).stream())
                .collect(Collectors.toSet());
    }

    private Set<String> columnsOf(FieldExpression expression) {
        return expression.columnsRead(jobs.relation(), jobs.alias());
    }

    private static String interval(StuckRule stuck) {
        long millis = stuck.after() == null ? 0 : Durations.parse(stuck.after()).toMillis();
        return "interval '" + millis + " milliseconds'";
    }
}
