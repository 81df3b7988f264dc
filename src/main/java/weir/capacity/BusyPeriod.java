package weir.capacity;

import java.util.ArrayList;
import java.util.List;

/**
 * A period in which every worker had work, so that their throughput shows their capacity.
 *
 * @param rate jobs finished a second
 * @param running the mean of the jobs running at once; NaN if that is not on record
 */
public record BusyPeriod(long from, long to, double seconds, double rate, double running) {
    /** Long enough to average out batch claims, which make the running count swing and would look like a plateau. */
    private static final double MIN_SECONDS = 15;

    private static final double MIN_JOBS = 20;
    /** With less work than this waiting, workers may be idle until their next poll. */
    private static final double MIN_BACKLOG_SECONDS = 3;

    static List<BusyPeriod> in(Trace trace) {
        List<BusyPeriod> found = new ArrayList<>();
        List<TraceStep> all = trace.steps();
        int first = 0;
        double jobs = 0;
        for (int index = 0; index < all.size(); index++) {
            TraceStep step = all.get(index);
            // A reconstructed backlog in which nothing has waited is of retried jobs, which may have been backing off.
            boolean hasBacklog = step.leastBacklog() > 0 && Double.isFinite(step.completed()) && step.oldestWait() != 0;
            if (!hasBacklog || !trace.continuesAt(index)) {
                first = hasBacklog ? index : index + 1;
                jobs = 0;
            }
            jobs += hasBacklog ? step.completed() : 0;
            if (jobs >= MIN_JOBS && step.to() - all.get(first).from() >= MIN_SECONDS * 1000) {
                Trace part = new Trace(all.subList(first, index + 1));
                double rate = part.rate(TraceStep::completed);
                if (part.quantile(TraceStep::leastBacklog, 0) >= MIN_BACKLOG_SECONDS * rate) {

                    found.add(
                            new BusyPeriod(all.get(first).from(), step.to(), part.seconds(), rate, part.meanRunning()));
                }
                first = index + 1;
                jobs = 0;
            }
        }
        return List.copyOf(found);
    }
}
