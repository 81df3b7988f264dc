package weir.monitor.rates;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.model.Moves;
import weir.model.Rates;

/** The moves of the last minute, poll by poll. */
public final class MoveLog {
    /**
     * What moved between two polls.
     *
     * @param unplaced jobs that came and went unseen, so that nothing is known of them but their number
     * @param surprised a recount found rows that had moved unseen
     * @param complete no move can have been missed
     */
    public record Interval(
            double from, double to, List<JobMoves> jobs, long unplaced, boolean surprised, boolean complete) {
        /** Of one named queue, or of all for null. */
        public Moves moves(@Nullable String queue) {
            Moves moves = queue == null ? Moves.of(unplaced, unplaced, 0) : Moves.NONE;
            for (JobMoves job : jobs) {
                moves = queue == null || queue.equals(job.row().counted().queue()) ? moves.plus(job.moves()) : moves;
            }
            return moves;
        }

        public boolean isInferred() {
            return unplaced > 0 || surprised || jobs.stream().anyMatch(JobMoves::guessed);
        }
    }

    private final Deque<Interval> intervals = new ArrayDeque<>();

    public void add(Interval interval) {
        intervals.removeIf(
                earlier -> earlier.from() < interval.to() - Rates.TREND_SECONDS - 0.5 || earlier.to() > interval.to());
        intervals.addLast(interval);
    }

    public void clear() {
        intervals.clear();
    }

    /** Oldest first. */
    List<Interval> intervals() {
        return List.copyOf(intervals);
    }
}
