package weir.monitor.rates;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.model.Capabilities;
import weir.model.JobState;
import weir.model.Moves;
import weir.monitor.tracking.TrackedJob;

/**
 * Tells jobs that succeeded and were deleted from jobs that someone deleted. A job that was running succeeded. Waiting
 * jobs did if they keep vanishing while workers are about, or from the head of the line; a purge takes many at once.
 */
public final class VanishedJobs {
    private static final int MIN_PURGE = 50;
    private static final double REMEMBERED_SECONDS = 60;

    private record Loss(double at, long jobs) {}

    private final Capabilities table;
    private final WorkerHabits habits;
    private final Deque<Loss> losses = new ArrayDeque<>();

    public VanishedJobs(Capabilities table, WorkerHabits habits) {
        this.table = table;
        this.habits = habits;
    }

    /**
     * The moves of the jobs whose rows one poll found gone.
     *
     * @param others the active jobs that are left
     * @param updates how many the server has counted since the last poll, which claims would be among; null if it counts none
     * @param manyDone the table holds too many done rows to be one whose workers have always deleted them
     * @param since the time of the poll before
     */
    public List<JobMoves> classify(
            List<TrackedJob> gone,
            Collection<TrackedJob> others,
            @Nullable Long updates,
            boolean manyDone,
            double since,
            double now) {
        long waiting = gone.stream().filter(job -> wasWaiting(job, now)).count();
        losses.removeIf(loss -> Math.abs(now - loss.at()) > REMEMBERED_SECONDS);
        // The third largest, so that one or two purges do not pass for the workers' pace.
        long usual = losses.stream()
                .map(Loss::jobs)
                .sorted(Comparator.reverseOrder())
                .skip(2)
                .findFirst()
                .orElse(0L);
        boolean purge = waiting > Math.max(MIN_PURGE, 5 * Math.max(usual, updates == null ? 0 : updates));
        boolean declared = table.retention().deletesFinished();
        boolean claimsUnseen = declared && !(updates != null && table.states().contains(JobState.RUNNING));
        Map<@Nullable String, Double> heads =
                waiting > 0 && !losses.isEmpty() && !declared && !manyDone ? heads(others) : null;
        if (waiting > 0) {
            losses.addLast(new Loss(now, waiting));
        }
        List<JobMoves> moves = new ArrayList<>();
        for (TrackedJob job : gone) {
            boolean atWork = job.state() == JobState.RUNNING && !job.isExpired(now);
            boolean atHead = heads != null && job.since() <= heads.getOrDefault(job.queue(), now) + 1;
            boolean worked = atWork
                    ? !(purge && habits.keepDoneRowsOf(job.queue()))
                    : wasWaiting(job, now)
                            && !purge
                            && !habits.keepDoneRowsOf(job.queue())
                            && (claimsUnseen || habits.wereSeenLately(now) || atHead);
            if (worked) {
                habits.sawDeleteOnSuccess(job.queue(), atWork);
                moves.add(succeeded(job, since, now));
            } else if (job.state().isUnfinished()) {
                Moves removed = new Moves(0, 0, 0, 0, 0, 0, 1, 0);
                boolean sure = job.isActive() ? habits.keepDoneRowsOf(job.queue()) : !wasWaiting(job, now);
                moves.add(new JobMoves(job.row(), null, removed, job.since(), Double.NaN, !sure));
            }
        }
        return moves;
    }

    private static JobMoves succeeded(TrackedJob job, double since, double now) {
        boolean running = job.state() == JobState.RUNNING;
        boolean fellDue = job.state() == JobState.SCHEDULED;
        Moves moves = new Moves(
                fellDue && !job.wasClaimable() ? 1 : 0,
                running ? 0 : 1,
                1,
                0,
                0,
                fellDue && job.wasClaimable() ? 1 : 0,
                0,
                Math.max(0, job.row().attempt() - (running ? 1 : 0)));
        return new JobMoves(
                job.row(),
                running ? job.row().worker() : null,
                moves,
                job.since(),
                MoveClassifier.polledRun(job, since, now),
                true);
    }

    private static boolean wasWaiting(TrackedJob job, double now) {
        return job.row().state() == JobState.QUEUED
                && !job.isLocked()
                && !(job.row().ready() > now);
    }

    /** For each named queue, since when its longest waiting job has waited. */
    private static Map<@Nullable String, Double> heads(Collection<TrackedJob> jobs) {
        Map<@Nullable String, Double> heads = new HashMap<>();
        jobs.stream()
                .filter(job -> job.state() == JobState.QUEUED)
                .forEach(job -> heads.merge(job.queue(), job.since(), Math::min));
        return heads;
    }
}
