package weir.monitor.tracking;

import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Chooses which queued jobs a poll reads. Workers claim at the head of the backlog and jobs arrive at its tail, so the
 * middle needs only a check that it has not changed. Where even that is too much, a stretch of it is read in turn.
 */
final class BacklogWindows {
    private static final long MIN_WORTH_WINDOWS = 3_000;
    private static final long MAX_READ_WHOLE = 60_000;
    private static final long MAX_CHECKED = 200_000;
    private static final long MIN_HEAD_ROWS = 300;
    private static final long STRETCH_ROWS = 20_000;
    /** Where workers do not claim the oldest first the check always fails, so it is not paid for at every poll. */
    private static final int POLLS_AFTER_A_MISS = 3;

    /**
     * What to read.
     *
     * @param whole everything outside the windows is known to be unchanged
     */
    record Choice(List<EnqueueSpan> windows, boolean whole) {
        static final Choice ALL = new Choice(List.of(EnqueueSpan.ALL), true);
    }

    private long headRows = MIN_HEAD_ROWS;
    private long stretchStart = EnqueueSpan.BEGINNING;
    private int pollsUntilCheck;

    /** The queued jobs are those of the last read, oldest first. */
    Choice choose(
            List<JobGroup> queued,
            long tailStart,
            UnaryOperator<EnqueueSpan> widen,
            Predicate<EnqueueSpan> isUnchanged) {
        long rows = JobGroup.jobs(queued);
        if (rows < MIN_WORTH_WINDOWS) {
            return Choice.ALL;
        }
        EnqueueSpan head = widen.apply(
                new EnqueueSpan(EnqueueSpan.BEGINNING, secondAfter(queued, EnqueueSpan.BEGINNING, headRows)));
        EnqueueSpan tail = widen.apply(new EnqueueSpan(tailStart, EnqueueSpan.END));
        if (head.to() >= tail.from()) {
            return Choice.ALL;
        }
        EnqueueSpan middle = new EnqueueSpan(head.to(), tail.from());
        if (rows <= MAX_CHECKED && --pollsUntilCheck < 0) {
            if (isUnchanged.test(middle)) {
                return new Choice(List.of(head, tail), true);
            }
            pollsUntilCheck = POLLS_AFTER_A_MISS;
        }
        if (rows <= MAX_READ_WHOLE) {
            return Choice.ALL;
        }
        long start = middle.holds(stretchStart) ? stretchStart : middle.from();
        EnqueueSpan stretch =
                widen.apply(new EnqueueSpan(start, Math.min(middle.to(), secondAfter(queued, start, STRETCH_ROWS))));
        // The tail moves on each second, so a stretch that has reached it would follow it for ever.
        stretchStart = stretch.to() < middle.to() ? stretch.to() : EnqueueSpan.BEGINNING;
        return new Choice(List.of(head, stretch, tail), false);
    }

    /** Sizes the head to what workers take between two polls, with room for a spurt. */
    void sawLeave(long queuedJobs) {
        headRows = Math.clamp(Math.max(3 * queuedJobs, headRows * 9 / 10), MIN_HEAD_ROWS, STRETCH_ROWS);
    }

    /** The second by which that many jobs have been passed, counting from another. */
    private static long secondAfter(List<JobGroup> queued, long start, long rows) {
        long passed = 0;
        for (JobGroup group : queued) {
            passed += group.second() >= start ? group.count() : 0;
            if (passed >= rows) {
                return group.second() + 1;
            }
        }
        return EnqueueSpan.END;
    }
}
