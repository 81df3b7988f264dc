package weir.capacity;

import java.util.ArrayList;
import java.util.List;

/**
 * A while in which no worker lacked work, so that what they finished is what they can finish.
 *
 * @param rate jobs finished a second
 * @param running the mean of the jobs running at once; NaN if that is not on record
 */
public record BusyPeriod(long from, long to, double seconds, double rate, double running) {
    /** Long enough to even out the rise and fall of claimed batches, which would pass for a plateau. */
    private static final double MIN_SECONDS = 15;

    private static final double MIN_JOBS = 20;
    /** Less work than this may be waiting for the next poll beside idle workers. */
    private static final double MIN_BACKLOG_SECONDS = 3;

    static List<BusyPeriod> in(Trace trace) {
        List<BusyPeriod> found = new ArrayList<>();
        List<TraceStep> all = trace.intervals();
        int first = 0;
        double jobs = 0;
        for (int index = 0; index < all.size(); index++) {
            TraceStep interval = all.get(index);
            boolean backlogStood = interval.leastBacklog() > 0 && Double.isFinite(interval.completed());
            if (!backlogStood || !trace.continuesAt(index)) {
                first = backlogStood ? index : index + 1;
                jobs = 0;
            }
            jobs += backlogStood ? interval.completed() : 0;
            if (jobs >= MIN_JOBS && interval.to() - all.get(first).from() >= MIN_SECONDS * 1000) {
                Trace part = new Trace(all.subList(first, index + 1));
                double rate = part.rate(TraceStep::completed);
                if (part.quantile(TraceStep::leastBacklog, 0) >= MIN_BACKLOG_SECONDS * rate) {
                    double running = part.rate(each -> each.running() * each.seconds());
                    found.add(new BusyPeriod(all.get(first).from(), interval.to(), part.seconds(), rate, running));
                }
                first = index + 1;
                jobs = 0;
            }
        }
        return List.copyOf(found);
    }
}
