package weir.monitor.tracking;

import org.jspecify.annotations.Nullable;
import weir.model.JobState;

/**
 * A job's row, with what Weir remembers of it that the row does not tell.
 *
 * @param state as shown: a queued row is scheduled until it is due, and running while a worker holds its lock
 * @param since when it last became claimable, in epoch seconds
 * @param sinceIsLate it became claimable before the watch, and the row does not say when
 * @param wasClaimable it has arrived, so that becoming claimable again is a return
 * @param seenRunningAt the first poll that found this attempt running or, if it is not running, its row as it is; NaN if that was before the watch
 * @param attemptAtReturn its attempt when it was last revived, which an undo would restore; -1 if it never was
 */
public record TrackedJob(
        JobVersion row,
        JobState state,
        double since,
        boolean sinceIsLate,
        boolean wasClaimable,
        double seenRunningAt,
        int attemptAtReturn) {
    /** A job's due time that is older than this when Weir sees it return was left as it was. */
    private static final double FRESH_SECONDS = 60;

    /** How a job that Weir does not know came to be there. */
    public enum Origin {
        BEFORE_THE_WATCH,
        NEW,
        /** Its row was there before, and was counted but not followed. */
        UNFOLLOWED
    }

    public static TrackedJob first(JobVersion row, Origin origin, boolean locked, double now) {
        JobState state = shown(row, locked, now);
        boolean old = origin == Origin.BEFORE_THE_WATCH;
        // With no ready time, nothing says when a job that has run was queued again.
        boolean untimed = !Double.isFinite(row.due())
                || (Double.isNaN(row.ready()) && row.attempt() > (state == JobState.QUEUED ? 0 : 1))
                || (origin == Origin.UNFOLLOWED && row.hasRun() && row.due() < now - FRESH_SECONDS);
        return new TrackedJob(
                row,
                state,
                untimed ? now : row.due(),
                untimed && old,
                state != JobState.SCHEDULED || row.hasRun(),
                old ? Double.NaN : now,
                -1);
    }

    /** The same job at a later poll, whether or not its row was written. */
    public TrackedJob next(JobVersion later, boolean locked, double now) {
        JobState shown = shown(later, locked, now);
        boolean sameAttempt = later.attempt() == row.attempt();
        boolean sameWait = (state == JobState.QUEUED && (sameAttempt || shown != JobState.QUEUED))
                || (state == JobState.RUNNING && shown != JobState.QUEUED);
        boolean rewritten = later.due() > row.due() && later.due() > now - FRESH_SECONDS;
        boolean fellDue = state == JobState.SCHEDULED && later.due() == row.due();
        double waitsFrom = sameWait ? since : now;
        if ((rewritten || fellDue) && later.due() <= now && Double.isFinite(later.due())) {
            waitsFrom = later.due();
        }
        return new TrackedJob(
                later,
                shown,
                waitsFrom,
                sinceIsLate && waitsFrom == since,
                wasClaimable || shown != JobState.SCHEDULED || !sameAttempt,
                state == JobState.RUNNING && sameAttempt ? seenRunningAt : now,
                isUnderWay() ? attemptAtReturn : row.attempt());
    }

    /** A recurring task whose run has succeeded. Its next run is a new job. */
    public TrackedJob asNextRun() {
        return new TrackedJob(row, state, since, false, false, seenRunningAt, -1);
    }

    private static JobState shown(JobVersion row, boolean locked, double now) {
        if (row.state() != JobState.QUEUED) {
            return row.state();
        }
        if (row.ready() > now) {
            return JobState.SCHEDULED;
        }
        return locked ? JobState.RUNNING : JobState.QUEUED;
    }

    public String key() {
        return row.key();
    }

    public @Nullable String queue() {
        return row.counted().queue();
    }

    public CountKey counted() {
        return row.counted().in(state);
    }

    /** Waiting for a worker, or with one. */
    public boolean isActive() {
        return state == JobState.QUEUED || state == JobState.RUNNING;
    }

    /** Active, or to become so with no one's help. */
    public boolean isUnderWay() {
        return isActive() || state == JobState.SCHEDULED;
    }

    /** Running, though its row says that it waits. */
    public boolean isLocked() {
        return state == JobState.RUNNING && row.state() == JobState.QUEUED;
    }

    /** Whether it has stood in line, unchanged, since the poll at that time or an earlier one. */
    public boolean hasWaitedSince(double poll) {
        return state == JobState.QUEUED && !(seenRunningAt > poll);
    }

    public boolean isExpired(double now) {
        return row.state() == JobState.RUNNING && row.leaseExpires() < now;
    }

    /** Waiting with no time at which it will be due. */
    public boolean isHeld() {
        return state == JobState.SCHEDULED
                && (row.state() == JobState.SCHEDULED || row.ready() == Double.POSITIVE_INFINITY);
    }

    public boolean isBackingOff() {
        return state == JobState.SCHEDULED && !isHeld() && (row.hasRun() || row.error() != null);
    }

    /** When it joined the backlog; NaN if it is not in it. */
    public double inBacklogSince(double now) {
        if (isExpired(now)) {
            return Double.isFinite(row.leaseExpires()) ? row.leaseExpires() : since;
        }
        return state == JobState.QUEUED ? since : Double.NaN;
    }
}
