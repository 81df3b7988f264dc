package weir.mapping.resolve;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.model.Field;
import weir.model.JobState;
import weir.model.StuckBy;

/**
 * How a queue shows that the worker of a running job has died. A job that is past its {@link Field#LEASE_EXPIRES} is
 * shown as stuck. An action needs more proof, since it could run the job twice: see {@link Hold#workerIsDead}.
 */
public sealed interface Liveness {
    /** Each claim writes a deadline to the row, and the job is the worker's until then. */
    record Lease(ClaimDeadline claim, @Nullable CancelledRun cancelledRun) implements Liveness {}

    /** The mapping's "stuck" says how long a run may take. A slow worker looks the same as a dead one. */
    record Timeout(
            ClaimDeadline claim,
            @Nullable CancelledRun cancelledRun,
            @Nullable Duration longestUnwritten) implements Liveness {}

    /** A live worker keeps moving a time in the row, and "stuck" says how long it may fail to. */
    record Heartbeat(
            ClaimDeadline claim,
            @Nullable CancelledRun cancelledRun,
            @Nullable Duration longestUnwritten) implements Liveness {}

    /** Nothing tells, so every running job is taken to have a live worker. */
    record Unknown(ClaimDeadline claim) implements Liveness {
        @Override
        public @Nullable CancelledRun cancelledRun() {
            return null;
        }
    }

    /**
     * Finds the jobs that the application cancelled while a worker ran them. That worker may not have stopped.
     *
     * @param when SQL that is true of them
     * @param lapses it stops being true at a deadline, so that waiting is enough
     */
    record CancelledRun(String when, boolean lapses) {}

    /**
     * What one row shows of a worker's hold on its job, by the database's clock.
     *
     * @param overdue it is past its lease or timeout, which may have begun before the claim
     * @param hasDeadline it has a {@link ClaimDeadline#deadline}
     * @param beforeDeadline that deadline is ahead
     * @param neverClaimed no worker has had the job
     */
    record Hold(boolean overdue, boolean hasDeadline, boolean beforeDeadline, boolean neverClaimed) {
        /** Of a row that Weir has seen stay unwritten for {@link Liveness#longestUnwritten}. */
        public static final Hold TIMED_OUT = new Hold(true, true, false, false);

        public boolean workerIsDead() {
            return overdue && hasDeadline && !beforeDeadline;
        }

        /** It looks stuck, but may have waited long and only just started. */
        public boolean startUnknown() {
            return overdue && !hasDeadline;
        }
    }

    ClaimDeadline claim();

    /** Null where no row could show such a job, or where workers honour a cancel, which has rules of its own. */
    @Nullable
    CancelledRun cancelledRun();

    /**
     * How long a running job's row must stay unwritten for its worker to be taken for dead. Null if the mapping does
     * not say, or if the state is computed, as from a lock or another table, so that a claim need not write the row.
     */
    default @Nullable Duration longestUnwritten() {
        return null;
    }

    /** The words for a stuck job. */
    default StuckBy stuckBy() {
        return switch (this) {
            case Lease _ -> StuckBy.LEASE;
            case Timeout _ -> StuckBy.TIMEOUT;
            case Heartbeat _ -> StuckBy.HEARTBEAT;
            case Unknown _ -> StuckBy.NOTHING;
        };
    }

    /** Whether a worker that is taken for dead has given no sign of it, other than being slow. */
    default boolean restsOnTimeAlone() {
        return this instanceof Timeout;
    }

    /** Whether the deadline in a row was granted to a worker, and is not just a length added to some time. */
    default boolean grantsLeases() {
        return this instanceof Lease;
    }

    /** SQL that is true of the jobs that are shown as stuck. */
    default String stuck(MappedTable jobs) {
        return "(" + jobs.inStates(List.of(JobState.RUNNING)) + " AND " + jobs.sql(Field.LEASE_EXPIRES) + " < now())";
    }
}
