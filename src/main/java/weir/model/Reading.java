package weir.model;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the database said at one poll.
 *
 * @param at the database's clock at the poll
 * @param states the states to show, in order: those that the queue can have, and any other that holds rows
 * @param counts jobs by state; a state that is shown but absent here is not counted yet, which is not zero
 * @param otherValues the raw texts behind {@link JobState#OTHER}, with their counts
 * @param attempts jobs by attempt number and then by state, ascending, for the states in {@code counts}; empty where
 *     the table has no attempt column
 * @param backlog null until the unfinished jobs are counted
 * @param unpublished null where there is no outbox, or it could not be read
 * @param tenants null where the schema has none, or they could not be read
 * @param progress how much of the first count of the whole table is done, from 0 to 1
 * @param unseenQueue a warning that no job of the chosen named queue has been seen; null once one has, or if none is
 *     chosen
 * @param blindSpot why workers may be busy with jobs that Weir does not see, so that no completion is no proof of a stall
 * @param notes sentences on what Weir cannot see or count live here, and why
 * @param doubts the open questions that could change a count
 */
public record Reading(
        Instant at,
        ServerStatus server,
        List<JobState> states,
        Map<JobState, Count> counts,
        Map<String, Long> otherValues,
        Map<Integer, Map<JobState, Long>> attempts,
        @Nullable Backlog backlog,
        boolean hasOutbox,
        @Nullable OutboxBacklog unpublished,
        @Nullable TenantBacklogs tenants,
        Breakdown breakdown,
        Flow flow,
        double progress,
        @Nullable String unseenQueue,
        @Nullable String blindSpot,
        List<String> notes,
        List<Doubt> doubts) {
    /** Whether an open question could change the count of that state. */
    public boolean isInDoubt(JobState state) {
        return doubts.stream().anyMatch(doubt -> doubt.touches().contains(state));
    }

    /** The age of the oldest unpublished outbox row or, without an outbox, the oldest wait. */
    public @Nullable Double handoffAge() {
        if (hasOutbox) {
            return unpublished == null ? null : unpublished.ages().oldest();
        }
        return backlog == null ? null : backlog.waits().oldest();
    }

    /** The scheduled jobs that have had an attempt; null until they are counted. */
    public @Nullable Long backingOff() {
        return states.contains(JobState.SCHEDULED) && !counts.containsKey(JobState.SCHEDULED)
                ? null
                : breakdown.whole().backingOff();
    }

    /** Whether the table can show that an attempt failed. */
    public boolean showsFailures() {
        return states.contains(JobState.FAILED) || !attempts.isEmpty();
    }

    /** The running jobs that are not stuck. */
    public long atWork() {
        return countOrZero(JobState.RUNNING) - (backlog == null ? 0 : backlog.expiredLeases());
    }

    /** The count of a state, or zero while it is unknown. Only for decisions, never for display. */
    public long countOrZero(JobState state) {
        Count count = counts.get(state);
        return count == null ? 0 : count.value();
    }
}
