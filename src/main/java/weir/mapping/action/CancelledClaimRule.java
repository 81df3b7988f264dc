package weir.mapping.action;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import weir.mapping.resolve.ClaimDeadline;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.mapping.spec.ActionsMapping;
import weir.mapping.spec.SqlFragment;
import weir.mapping.spec.StuckRule;
import weir.model.Field;
import weir.model.JobState;

/**
 * An application may cancel a running job whose worker does not stop for that. The rule here keeps such a job from being
 * revived under its worker.
 */
final class CancelledClaimRule {
    private CancelledClaimRule() {}

    /** Empty where no row could show such a job, or where workers honour a cancel, which has rules of its own. */
    static Optional<MappedAction.Rule> rule(MappedQueue queue) {
        MappedTable jobs = queue.jobs();
        if (queue.mapping().workersHonourCancel() || !jobs.states().contains(JobState.CANCELLED)) {
            return Optional.empty();
        }
        StuckRule stuck = queue.mapping().stuck();
        boolean heartbeat = stuck != null && stuck.heartbeat();
        String deadline = heartbeat
                ? jobs.sql(Field.LEASE_EXPIRES)
                : ClaimDeadline.of(queue).deadline();
        if (deadline == null || (stuck != null && isTouched(queue, stuck))) {
            return Optional.empty();
        }
        String when = jobs.inStates(List.of(JobState.CANCELLED));
        if (stuck != null) {
            String since = "(" + deadline + " - " + stuck.interval() + ")";
            // A job that was put off after its last run began has come to the end of that run.
            when += " AND (" + jobs.sql(Field.READY_AT) + " > "
                    + (jobs.has(Field.STARTED_AT) ? jobs.sql(Field.STARTED_AT) : since) + ") IS NOT TRUE"
                    + " AND NOT " + ClaimDeadline.unclaimed(jobs);
        }
        if (!heartbeat) {
            return Optional.of(new MappedAction.Rule("(" + when + " AND " + deadline + " >= now())", "live lease", ""));
        }
        // Heartbeats usually stop with the cancel, so only a silence that began before it shows a dead worker.
        String cancelledAt = "least(now(), coalesce(" + jobs.sql(Field.FINISHED_AT) + ", '-infinity'))";
        return Optional.of(new MappedAction.Rule(
                "(" + when + " AND " + deadline + " >= " + cancelledAt + ")", "may still run", ""));
    }

    /** A time such as updated_at moves with the cancel itself, and so tells nothing of a claim. */
    private static boolean isTouched(MappedQueue queue, StuckRule stuck) {
        Map<String, SqlFragment> touch = ActionsMapping.of(queue.mapping()).touch();
        return (touch != null
                        && !Collections.disjoint(
                                touch.keySet(),
                                stuck.since()
                                        .columnsRead(
                                                queue.jobs().relation(),
                                                queue.jobs().alias())))
                || stuck.since().equals(queue.mapping().jobs().allColumns().get(Field.FINISHED_AT));
    }
}
