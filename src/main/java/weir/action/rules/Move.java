package weir.action.rules;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.model.JobState;
import weir.sql.Sql;

/** What is written to one row. No switch here has a default, so a new move does not compile until each has its case. */
public enum Move {
    /** Queued, and ready for a worker now. */
    REVIVE(Effect.REVIVES),
    CANCEL(Effect.CANCELS),
    /** Still waiting, but due now and as far forward as its {@link Placement} puts it. */
    HURRY(Effect.PLACES),
    /** Still waiting, but not due before the time of its {@link Placement}. */
    POSTPONE(Effect.PLACES),
    /** Partial, so that no worker completes a job that lacks a page. */
    MARK_PARTIAL(Effect.NEITHER),
    /** Only the job's pages change. Its row is written all the same, since its version also guards the pages. */
    KEEP(Effect.NEITHER),
    /** Back to the values that the journal holds from before an action. */
    RESTORE(Effect.NEITHER),
    /** A cancel where the queue keeps no cancelled jobs. The journal keeps the whole row. */
    DELETE(Effect.CANCELS),
    /** The undo of a {@link #DELETE}. */
    REINSERT(Effect.NEITHER);

    /** What the move does to a job's chance of running, which decides the guards that it must pass. */
    private enum Effect {
        REVIVES,
        CANCELS,
        PLACES,
        NEITHER
    }

    private final Effect effect;

    Move(Effect effect) {
        this.effect = effect;
    }

    /** Whether it hands a job that was not waiting to the workers. */
    public boolean revives() {
        return effect == Effect.REVIVES;
    }

    /** Whether it ends a job, which a worker that honours a cancel notices. */
    public boolean cancels() {
        return effect == Effect.CANCELS;
    }

    /** Whether it changes when a waiting job runs, and so writes a {@link Placement}. */
    public boolean places() {
        return effect == Effect.PLACES;
    }

    /** The SQL that its UPDATE sets each field to. Those that the table does not store are passed over. */
    Map<Field, String> assignments(MappedTable table) {
        String limit = table.sql(Field.MAX_ATTEMPTS);
        String attempt = table.sql(Field.ATTEMPT);
        String lease = table.sql(Field.LEASE_EXPIRES);
        return switch (this) {
            case REVIVE ->
                Map.of(
                        Field.STATE, literal(table, JobState.QUEUED),
                        // Not greatest(), which would put a limit on a job that has none.
                        Field.MAX_ATTEMPTS,
                                "CASE WHEN " + limit + " <= " + attempt + " THEN " + attempt + " + 1 ELSE " + limit
                                        + " END",
                        Field.LEASE_EXPIRES, "NULL",
                        Field.READY_AT, "now()",
                        Field.FINISHED_AT, "NULL");
            case CANCEL ->
                Map.of(
                        Field.STATE,
                        literal(table, table.stateAfterCancel()),
                        // A live lease stays, and keeps the job from being revived while its worker runs it.
                        Field.LEASE_EXPIRES,
                        "CASE WHEN " + lease + " >= now() THEN " + lease + " END",
                        Field.FINISHED_AT,
                        "now()");
            case HURRY ->
                Map.of(
                        Field.READY_AT, "least(" + table.sql(Field.READY_AT) + ", seen.new_ready_at)",
                        Field.PRIORITY, "coalesce(seen.new_priority, " + table.sql(Field.PRIORITY) + ")");
            case POSTPONE -> Map.of(Field.READY_AT, "greatest(" + table.sql(Field.READY_AT) + ", seen.new_ready_at)");
            case MARK_PARTIAL -> Map.of(Field.STATE, literal(table, JobState.PARTIAL), Field.LEASE_EXPIRES, "NULL");
            case KEEP -> Map.of(Field.STATE, table.sql(Field.STATE));
            case RESTORE ->
                Map.of(
                        Field.STATE,
                                "CAST(seen.old_state AS "
                                        + table.definition(Field.STATE).type() + ")",
                        Field.MAX_ATTEMPTS, "seen.old_limit",
                        Field.LEASE_EXPIRES, "seen.old_lease",
                        Field.READY_AT, "seen.old_ready_at",
                        Field.FINISHED_AT, "seen.old_finished_at");
            case DELETE, REINSERT -> throw new IllegalArgumentException(this + " is no UPDATE");
        };
    }

    /** What the table lacks for an action with this move, as the rest of a sentence about the table; null if nothing. */
    @Nullable
    String lack(MappedTable table) {
        return switch (this) {
            case REVIVE ->
                table.states().contains(JobState.QUEUED)
                        ? null
                        : "has no queued state, so nothing can be queued again.";
            case CANCEL ->
                table.states().contains(table.stateAfterCancel())
                        ? null
                        : "has neither a cancelled nor a failed state, so nothing can be cancelled.";
            case HURRY, POSTPONE, MARK_PARTIAL, KEEP, RESTORE, DELETE, REINSERT -> null;
        };
    }

    /** The state that the preview promises. An undo takes it from the journal instead. */
    JobState stateAfter(MappedTable jobs, JobState before) {
        return switch (this) {
            case REVIVE, HURRY -> JobState.QUEUED;
            case POSTPONE -> JobState.SCHEDULED;
            case CANCEL -> jobs.stateAfterCancel();
            case MARK_PARTIAL -> JobState.PARTIAL;
            case DELETE -> JobState.CANCELLED;
            case KEEP, RESTORE, REINSERT -> before;
        };
    }

    /** What a preview says becomes of the job: its next state, or the change where a state would not show it. */
    public String outcome(JobState after) {
        return switch (this) {
            case DELETE -> "deleted";
            case HURRY -> "moved forward";
            case POSTPONE -> "held";
            case REVIVE, CANCEL, MARK_PARTIAL, KEEP, RESTORE, REINSERT -> after.word();
        };
    }

    /** Whether a job that was left in that state has made this move. A mapping's SQL or a trigger may prevent it. */
    public boolean isMade(MappedTable jobs, JobState written) {
        return switch (this) {
            case REVIVE, HURRY, POSTPONE -> ActionRules.waits(written);
            case CANCEL -> written == jobs.stateAfterCancel();
            case DELETE -> false;
            case MARK_PARTIAL, KEEP, RESTORE, REINSERT -> true;
        };
    }

    /** Empty if the table has no such state, which leaves the column to the mapping. */
    private static String literal(MappedTable table, JobState state) {
        return table.states().contains(state) ? Sql.literal(table.valueToWrite(state)) : "";
    }
}
