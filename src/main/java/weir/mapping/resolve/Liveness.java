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
 *
 * @param stuckBy a lease that each claim writes; a timeout, under which a slow worker looks the same as a dead one; a
 *     heartbeat that a live worker keeps moving; or nothing, so that every running job is taken to have a live worker
 * @param cancelledRun null where no row could show such a job, or where workers honour a cancel, which has its own rules
 * @param longestUnwritten how long a running job's row must stay unwritten for its worker to be taken for dead. Null if
 *     the mapping does not say, or if the state is computed, as from a lock or another table, so that a claim need not
 *     write the row
 */
public record Liveness(
        StuckBy stuckBy,
        ClaimDeadline claim,
        @Nullable CancelledRun cancelledRun,
        @Nullable Duration longestUnwritten) {
    /**
     * Finds the jobs that the application cancelled while a worker ran them. That worker may not have stopped.
     *
     * @param when SQL that is true of them
     * @param lapses it stops being true at a deadline, so that waiting is enough
     */
    public record CancelledRun(String when, boolean lapses) {}

    /**
     * What one row shows of a worker's hold on its job, by the database's clock.
     *
     * @param overdue it is past its lease or timeout, which may have begun before the claim
     * @param hasDeadline it has a {@link ClaimDeadline#deadline}
     * @param beforeDeadline that deadline is ahead
     * @param neverClaimed no worker has had the job
     */
    public record Hold(boolean overdue, boolean hasDeadline, boolean beforeDeadline, boolean neverClaimed) {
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

    /** Whether a worker that is taken for dead has given no sign of it, other than being slow. */
    public boolean restsOnTimeAlone() {
        return stuckBy == StuckBy.TIMEOUT;
    }

    /** Whether the deadline in a row was granted to a worker, and is not just a length added to some time. */
    public boolean grantsLeases() {
        return stuckBy == StuckBy.LEASE;
    }

    /** SQL that is true of the jobs that are shown as stuck. */
    public String stuck(MappedTable jobs) {
        return "(" + jobs.inStates(List.of(JobState.RUNNING)) + " AND " + jobs.sql(Field.LEASE_EXPIRES) + " < now())";
    }
}
