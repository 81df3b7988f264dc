package weir.monitor.rates;

import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.model.Capabilities;
import weir.model.JobState;
import weir.model.Moves;
import weir.monitor.tracking.JobVersion;
import weir.monitor.tracking.TrackedJob;

/**
 * Reads the moves of a job from its rows at two polls. A move is a worker's only on evidence: the job was seen running,
 * or its attempt, start time or error is new. Otherwise someone stepped in, and the job was removed.
 */
public record MoveClassifier(Capabilities table, WorkerHabits habits) {
    /** A time in a row is that of its transaction's start, which can be this long before the poll that sees it. */
    private static final double SLACK_SECONDS = 5;

    /** A run is timed by the polls that saw it only if it is this long, since each end is off by up to a second. */
    private static final double MIN_POLLED_RUN_SECONDS = 3;

    /** Where a table has no cancelled state, a cancel is a failure that says so. */
    private static final Pattern CANCEL = Pattern.compile("(?i)cancell?ed\\b");

    /**
     * The moves of a job.
     *
     * @param before null for a new job
     * @param inBulk its row was written along with many others, as by a person and seldom by a worker
     * @param since the time of the poll before
     */
    public JobMoves between(@Nullable TrackedJob before, TrackedJob after, boolean inBulk, double since, double now) {
        if (before != null && isNextRun(before, after, now)) {
            int arrived = one(!before.isActive()) + one(after.isActive());
            return movesOf(
                    before,
                    after,
                    new Moves(arrived, before.state() == JobState.RUNNING ? 0 : 1, 1, 0, 0, 0, 0, 0),
                    true,
                    since,
                    now);
        }
        JobState state = isCancel(after) ? JobState.CANCELLED : after.state();
        boolean wasActive = before != null && before.isActive();
        int claims = isCancel(after) ? 0 : claims(before, after, inBulk);
        boolean outcome = state == JobState.DONE || state == JobState.FAILED || state == JobState.PARTIAL;
        // A job whose lease had run out was in the backlog already, unless its worker turns out to be only slow.
        boolean wasAtWork = before != null
                && before.state() == JobState.RUNNING
                && (!before.isExpired(now) || (claims == 0 && outcome));
        int attempts = claims + (wasAtWork ? 1 : 0);
        boolean lastEnded = attempts > 0 && (outcome || state == JobState.QUEUED || state == JobState.SCHEDULED);
        int earlier = Math.max(0, attempts - 1);
        boolean completed = lastEnded && outcome;
        boolean cancelledAtOnce =
                before == null && state == JobState.CANCELLED && !(after.row().ready() > now);
        boolean entered = !wasActive && (after.isActive() || claims > 0 || cancelledAtOnce);
        boolean arrived = entered && (before == null || !before.wasClaimable());
        boolean left = !lastEnded
                && (after.isUnderWay()
                        ? wasActive && !after.isActive()
                        : entered || (before != null && before.state().isUnfinished() && before.state() != state));
        Moves moves = new Moves(
                one(arrived),
                claims,
                one(completed && state == JobState.DONE),
                one(completed && state != JobState.DONE),
                earlier + one(lastEnded && !outcome),
                earlier + one(entered && !arrived) + one(lastEnded && state == JobState.QUEUED),
                one(left),
                completed ? Math.max(0, runs(after) - 1) : 0);
        // With no count of attempts, one that failed and was followed by another between two polls leaves no trace.
        boolean guessed = !table.countsAttempts() && (moves.attemptsFailed() > 0 || (left && state == JobState.FAILED));
        // Nothing says whether a job that is cancelled or put off had fallen due first, or whether a hold has come and
        // gone.
        boolean mayHaveEntered = before != null
                && before.row().ready() <= now
                && (before.state() == JobState.SCHEDULED
                        ? !entered
                        : attempts == 0
                                && wasActive
                                && after.isActive()
                                && after.row().ready() > before.row().ready());
        return movesOf(before, after, moves, guessed || mayHaveEntered, since, now);
    }

    /**
     * The moves of a job whose earlier row Weir had only counted.
     *
     * @param mayHaveBeenActive that row need not have been a finished one
     */
    public JobMoves ofUnfollowed(TrackedJob job, boolean mayHaveBeenActive, double since, double now) {
        JobVersion row = job.row();
        boolean timed = !Double.isNaN(row.finished());
        boolean justEnded = !job.isUnderWay() && (timed ? row.finished() >= since - SLACK_SECONDS : mayHaveBeenActive);
        boolean worked =
                justEnded && job.state() != JobState.CANCELLED && job.state() != JobState.OTHER && !isCancel(job);
        boolean entered = !mayHaveBeenActive && (job.isActive() || worked);
        Moves moves = new Moves(
                one(entered && !row.hasRun()),
                one(worked || job.state() == JobState.RUNNING),
                one(worked && job.state() == JobState.DONE),
                one(worked && job.state() != JobState.DONE),
                one(mayHaveBeenActive && job.isBackingOff()),
                one(entered && row.hasRun()),
                one(justEnded && !worked),
                0);
        // Only a start or finish from before the last poll shows that no attempt was made unseen.
        boolean sure =
                job.isUnderWay() ? !mayHaveBeenActive && row.started() < since - SLACK_SECONDS : timed && !justEnded;
        return movesOf(null, job, moves, !sure, since, now);
    }

    /** How many times a worker has taken the job since its earlier row. */
    private int claims(@Nullable TrackedJob before, TrackedJob after, boolean inBulk) {
        JobVersion is = after.row();
        JobVersion was = before == null ? null : before.row();
        int counted = runs(after) - (before == null ? 0 : runs(before));
        boolean startedAnew = !Double.isNaN(is.started())
                && (before == null
                        || (!(is.started() <= before.row().started()) && is.started() >= before.since() - SLACK_SECONDS)
                        || (!before.isUnderWay() && is.started() > before.row().started()));
        if (before != null && before.state() == JobState.RUNNING) {
            return Math.max(counted, one(startedAnew && !table.countsAttempts() && !before.isLocked()));
        }
        if (before != null && !startedAnew && isUndo(before, after, counted, inBulk)) {
            return 0;
        }
        boolean changed = before == null || before.state() != after.state();
        boolean traceless = !table.countsAttempts() && !table.knowsStartTimes();
        boolean newError = is.error() != null && (was == null || !Objects.equals(was.error(), is.error()));
        boolean taken = switch (after.state()) {
            case RUNNING -> true;
            case DONE, PARTIAL -> changed && !(inBulk && habits.leavesTraces());
            case FAILED -> changed && !inBulk && (newError || traceless);
            case QUEUED, SCHEDULED -> before != null && before.isActive() && !inBulk && newError;
            case CANCELLED, OTHER -> false;
        };
        if (after.state() == JobState.DONE && (counted > 0 || startedAnew)) {
            habits.sawTraces();
        }
        return Math.max(counted, one(startedAnew || taken));
    }

    /** An undo puts back the attempt, start and finish that a job had before it was revived. */
    private boolean isUndo(TrackedJob before, TrackedJob after, int counted, boolean inBulk) {
        JobVersion is = after.row();
        double revived = before.since() - SLACK_SECONDS;
        boolean sameAttempt =
                before.attemptAtReturn() == is.attempt() && (inBulk || (table.countsAttempts() && counted != 1));
        return before.isUnderWay()
                && !after.isUnderWay()
                && (is.started() < revived || is.finished() < revived || sameAttempt);
    }

    /** How many attempts have begun. Some tables count only those that failed, and a lock counts none. */
    private int runs(TrackedJob job) {
        boolean uncounted = job.isLocked()
                || (habits.countsOnlyFailures() && (job.state() == JobState.RUNNING || job.state() == JobState.DONE));
        return job.row().attempt() + one(uncounted);
    }

    /** A recurring task keeps its row: a success only moves its time on. */
    private boolean isNextRun(TrackedJob before, TrackedJob after, double now) {
        return table.retention().deletesFinished()
                && !table.knowsEnqueueTimes()
                && !table.states().contains(JobState.DONE)
                && before.row().ready() <= now
                && after.row().ready() > before.row().ready()
                && after.row().attempt() == one(after.state() == JobState.RUNNING);
    }

    private static boolean isCancel(TrackedJob job) {
        String error = job.row().error();
        return job.state() == JobState.FAILED
                && error != null
                && CANCEL.matcher(error).lookingAt();
    }

    private static JobMoves movesOf(
            @Nullable TrackedJob before, TrackedJob after, Moves moves, boolean guessed, double since, double now) {
        JobVersion row = after.row();
        String worker = row.worker() != null || before == null
                ? row.worker()
                : before.row().worker();
        double run = row.finished() >= row.started() ? row.finished() - row.started() : polledRun(before, since, now);
        return new JobMoves(
                row,
                worker,
                moves,
                before != null && before.state() == JobState.QUEUED ? before.since() : after.since(),
                moves.attemptsEnded() > 0 ? run : Double.NaN,
                guessed);
    }

    /** How long an attempt took that was running at the last poll and has ended. */
    static double polledRun(@Nullable TrackedJob before, double since, double now) {
        if (before == null || before.state() != JobState.RUNNING) {
            return Double.NaN;
        }
        boolean startPolled = before.isLocked() || Double.isNaN(before.row().started());
        double seconds =
                now - (startPolled ? before.seenRunningAt() : before.row().started());
        // It ended somewhere between the two polls. A start that a poll saw is just as late, and the two cancel out.
        double seenLateBy =
                startPolled ? 0 : Math.max(0, now - Math.max(since, before.row().started())) / 2;
        return seconds >= MIN_POLLED_RUN_SECONDS ? seconds - seenLateBy : Double.NaN;
    }

    private static int one(boolean holds) {
        return holds ? 1 : 0;
    }
}
