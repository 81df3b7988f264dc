package weir.monitor.rates;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.monitor.tracking.CountKey;
import weir.monitor.tracking.Movement;
import weir.monitor.tracking.Tally;
import weir.monitor.tracking.UnfinishedJobs;

/**
 * Infers arrivals and completions where finished rows cannot be read. A job that leaves the unfinished ones is taken to
 * have finished, and what a {@link ShortJobCounter} reports beyond those seen are jobs that came and went between two
 * polls.
 */
public final class FlowInference {
    /** What the source has not reported by then it never will: a reused row arrives with no insert. */
    private static final double LATEST_REPORT_SECONDS = 30;

    private record Seen(double at, long jobs) {}

    private final Deque<Seen> recent = new ArrayDeque<>();
    private long heldBack;
    private long reportedLessSeen;

    /**
     * What the changes among unfinished jobs show by themselves.
     *
     * @param retriesMove a failed attempt moves its job to another bucket
     */
    public static Movement seenIn(List<UnfinishedJobs.Change> changes, boolean retriesMove) {
        long arrived = 0;
        long left = 0;
        long back = 0;
        for (UnfinishedJobs.Change change : changes) {
            Tally difference = change.after().minus(change.before());
            long growth = difference.sum();
            // What waits with attempts behind it is a retry, unless it was running here a moment ago.
            long retried = Math.max(0, difference.sum(CountKey::isRetry));
            arrived += Math.max(0, growth - retried);
            left += Math.max(0, -growth);
            back += Math.clamp(growth, 0, retried);
        }
        return Movement.of(arrived, retriesMove ? Math.max(0, left - back) : left, 0);
    }

    /**
     * Adds what was not seen.
     *
     * @param otherRows rows that were inserted and are no jobs
     */
    public Movement infer(
            Movement seen, ShortJobCounter.Kind source, @Nullable Movement reported, long otherRows, double now) {
        long jobs = source == ShortJobCounter.Kind.FINISH_TIMES ? seen.completed() : seen.arrived() + otherRows;
        recent.addLast(new Seen(now, jobs));
        recent.removeIf(earlier -> earlier.at() < now - LATEST_REPORT_SECONDS);
        // One poll late, since the counters may include a commit that came just after this poll's snapshot.
        reportedLessSeen = reported == null
                ? 0
                : Math.max(
                        reportedLessSeen + heldBack - jobs,
                        -recent.stream().mapToLong(Seen::jobs).sum());
        heldBack = reported == null ? 0 : reported.arrived() + reported.completed();
        long unseen = Math.max(0, reportedLessSeen);
        reportedLessSeen -= unseen;
        return seen.plus(Movement.of(unseen, unseen, reported == null ? 0 : reported.failed()));
    }
}
