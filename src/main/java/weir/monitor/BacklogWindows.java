package weir.monitor;

import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Chooses which queued jobs a poll reads. Workers claim at the head of the backlog and jobs arrive at its tail, so the
 * middle needs only a check that it has not changed. Where even that is too much, a stretch of it is read in turn.
 */
final class BacklogWindows {
    private static final long FEWEST_WORTH_WINDOWS = 3_000;
    private static final long MOST_READ_WHOLE = 60_000;
    private static final long MOST_CHECKED = 200_000;
    private static final long FEWEST_HEAD_ROWS = 300;
    private static final long STRETCH_ROWS = 20_000;
    /** Where workers do not claim the oldest first the check always fails, so it is not paid for at every poll. */
    private static final int POLLS_AFTER_A_MISS = 3;

    /**
     * What to read.
     *
     * @param whole everything outside the windows is known to be unchanged
     */
    record Choice(List<Span> windows, boolean whole) {
        static final Choice ALL = new Choice(List.of(Span.ALL), true);
    }

    private long headRows = FEWEST_HEAD_ROWS;
    private long stretchStart = Span.BEGINNING;
    private int pollsUntilCheck;

    /** The queued jobs are those of the last read, oldest first. */
    Choice choose(List<JobGroup> queued, long tailStart, UnaryOperator<Span> widen, Predicate<Span> isUnchanged) {
        long rows = JobGroup.jobs(queued);
        if (rows < FEWEST_WORTH_WINDOWS) {
            return Choice.ALL;
        }
        Span head = widen.apply(new Span(Span.BEGINNING, secondAfter(queued, Span.BEGINNING, headRows)));
        Span tail = widen.apply(new Span(tailStart, Span.END));
        if (head.to() >= tail.from()) {
            return Choice.ALL;
        }
        Span middle = new Span(head.to(), tail.from());
        if (rows <= MOST_CHECKED && --pollsUntilCheck < 0) {
            if (isUnchanged.test(middle)) {
                return new Choice(List.of(head, tail), true);
            }
            pollsUntilCheck = POLLS_AFTER_A_MISS;
        }
        if (rows <= MOST_READ_WHOLE) {
            return Choice.ALL;
        }
        long start = middle.holds(stretchStart) ? stretchStart : middle.from();
        Span stretch = widen.apply(new Span(start, Math.min(middle.to(), secondAfter(queued, start, STRETCH_ROWS))));
        // The tail moves on each second, so a stretch that has reached it would follow it for ever.
        stretchStart = stretch.to() < middle.to() ? stretch.to() : Span.BEGINNING;
        return new Choice(List.of(head, stretch, tail), false);
    }

    /** Sizes the head to what workers take between two polls, with room for a spurt. */
    void sawLeave(long queuedJobs) {
        headRows = Math.clamp(Math.max(3 * queuedJobs, headRows * 9 / 10), FEWEST_HEAD_ROWS, STRETCH_ROWS);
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
        return Span.END;
    }
}
