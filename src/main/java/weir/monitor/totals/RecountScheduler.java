package weir.monitor.totals;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.monitor.totals.CounterCheck.Writes;
import weir.monitor.tracking.TrackedJob;
import weir.monitor.tracking.TrackedJobs;
import weir.scan.QueryBudget;
import weir.scan.QueryBudget.Work;

/**
 * Chooses which of the rows at rest a poll looks at again. That is a trickle, until the counters tell of writes that no
 * poll saw. Then a hunt takes all the budget that is spare, until the writes are found or every row has been looked at.
 */
public final class RecountScheduler {
    private static final int ROUTINE_JOBS = 3_000;
    private static final int HUNTED_JOBS = 50_000;
    private static final int HUNTED_BLOCKS = 2_500;

    /** One poll's share, and the allowance that pays for it. */
    public record Share(List<TrackedJob> jobs, List<Segment> segments, Work work) {
        public static final Share NONE = new Share(List.of(), List.of(), Work.SPARE);
    }

    /**
     * A hunt in progress.
     *
     * @param poll rows that were last looked at in this poll or before are in doubt
     * @param thorough no figure says how much is missing, so that only a whole pass ends it
     */
    private record Hunt(long poll, boolean thorough, Writes sought) {}

    private final TrackedJobs jobs;
    private final SegmentCounts counts;
    private final CounterCheck counters;
    private final QueryBudget budget;
    /** The jobs at rest that this round has yet to check. */
    private final Deque<TrackedJob> round = new ArrayDeque<>();

    private @Nullable Hunt hunt;
    private boolean anythingMayHaveChanged;
    private long roundBegan;
    private long jobsCheckedSince = 1;
    private long turns;

    public RecountScheduler(TrackedJobs jobs, SegmentCounts counts, CounterCheck counters, QueryBudget budget) {
        this.jobs = jobs;
        this.counts = counts;
        this.counters = counters;
        this.budget = budget;
    }

    public void doubtEverything() {
        anythingMayHaveChanged = true;
    }

    /** A revived job is still counted in its old place, even if the counters' slack has swallowed the sign of that. */
    public void sawRowsMove(long rows) {
        anythingMayHaveChanged |= hunt == null && rows > counters.unexplained().deleted();
    }

    /** The poll after which the current hunt began; 0 if there is none. */
    public long huntingSince() {
        return hunt == null ? 0 : hunt.poll();
    }

    /** Whether a job may be waiting or running that Weir does not know of. */
    public boolean doubtsUnfinishedJobs() {
        return hunt != null
                && (hunt.thorough()
                        || counters.hasUncountedInserts()
                        || counters.unexplained().updated() > 0);
    }

    /** Every row at rest has been looked at in this poll or a later one. */
    public long verifiedSince() {
        return Math.min(jobs.resting().isEmpty() ? Long.MAX_VALUE : jobsCheckedSince, counts.countedSince());
    }

    /** The allowance is {@code routine} unless there is a hunt. With {@code allJobs}, the poll checks the followed jobs anyway. */
    public Share next(long poll, Work routine, boolean allJobs) {
        Hunt current = hunt;
        if (current == null && !counts.hasStale()) {
            return budget.allows(routine) ? routine(poll, routine, allJobs) : Share.NONE;
        }
        // Looking only for the rows of jobs that came and finished unseen may never end, so it is not hurried.
        boolean urgent = counts.hasStale()
                || doubtsUnfinishedJobs()
                || counters.unexplained().deleted() > 0;
        Work work = urgent ? Work.SPARE : Work.UNCOUNTED_RECOUNT;
        if (!budget.allows(work)) {
            return Share.NONE;
        }
        long doubted = current == null ? -1 : current.poll();
        // Purges take the oldest rows, and other changes are likeliest among the newest.
        Comparator<Segment> likeliest = counters.unexplained().deleted() > 0
                ? Comparator.comparingDouble(segment -> segment.oldest)
                : Comparator.comparingDouble(segment -> -segment.newest);
        Stream<Segment> segments = Stream.concat(
                counts.segments().filter(segment -> segment.stale),
                counts.segments()
                        .filter(segment -> !segment.stale && segment.poll <= doubted)
                        .sorted(likeliest));
        long length = counts.segments()
                .mapToLong(segment -> segment.blocks.to() - segment.blocks.from())
                .findFirst()
                .orElseThrow();
        if (roundBegan <= doubted) {
            round.clear();
        }
        return new Share(
                jobsCheckedSince <= doubted && !allJobs
                        ? takeJobs(poll, urgent ? HUNTED_JOBS : ROUTINE_JOBS)
                        : List.of(),
                segments.limit(urgent ? Math.clamp(HUNTED_BLOCKS / length, 1, 10) : 1)
                        .toList(),
                work);
    }

    /** Mostly jobs, which people change more often. Between them: the segment counted longest ago, or one of those written last. */
    private Share routine(long poll, Work work, boolean allJobs) {
        if (++turns % 6 != 0 && !allJobs) {
            return new Share(takeJobs(poll, ROUTINE_JOBS), List.of(), work);
        }
        Stream<Segment> among = turns % 12 == 0
                ? counts.segments()
                        .sorted(Comparator.comparingDouble(segment -> -segment.newest))
                        .limit(4)
                : counts.segments();
        return new Share(
                List.of(),
                among.min(Comparator.comparingLong(segment -> segment.poll)).stream()
                        .toList(),
                work);
    }

    /** They stay in the round until {@link #done} is told of them, since the poll may fail. */
    private List<TrackedJob> takeJobs(long poll, int most) {
        if (round.isEmpty()) {
            round.addAll(jobs.resting());
            roundBegan = poll;
            jobsCheckedSince = round.isEmpty() ? poll : jobsCheckedSince;
        }
        return new ArrayList<>(round.stream().limit(most).toList());
    }

    public void done(Share share, long poll, boolean allJobs) {
        share.jobs().forEach(_ -> round.removeFirst());
        jobsCheckedSince = round.isEmpty() && !share.jobs().isEmpty() ? roundBegan : jobsCheckedSince;
        if (allJobs) {
            round.clear();
            jobsCheckedSince = poll;
        }
    }

    /** Whether a hunt has looked at every row, and is about to end. */
    public boolean hasLookedEverywhere() {
        return hunt != null && verifiedSince() > hunt.poll();
    }

    /** Begins or ends a hunt, at the end of a poll. With {@code readWhole}, that poll has itself looked at every row. */
    public void review(long poll, boolean readWhole) {
        if (readWhole) {
            counters.dismiss(counters.unexplained());
            anythingMayHaveChanged = false;
            hunt = null;
        } else if (hunt != null && hasLookedEverywhere()) {
            counters.dismiss(hunt.sought());
            hunt = null;
        }
        boolean balanced = counters.unexplained().equals(Writes.NONE);
        if (hunt != null && balanced && !hunt.thorough()) {
            hunt = null;
        }
        // What it has found is no longer sought, or its end would write off as many newer writes.
        if (hunt != null) {
            hunt = new Hunt(hunt.poll(), hunt.thorough(), hunt.sought().atMost(counters.unexplained()));
        }
        // A thorough hunt is let finish, or one that is doubted at each poll would never get past its first segments.
        if ((anythingMayHaveChanged && (hunt == null || !hunt.thorough())) || (hunt == null && !balanced)) {
            hunt = new Hunt(poll, anythingMayHaveChanged, counters.unexplained());
            anythingMayHaveChanged = false;
        }
    }
}
