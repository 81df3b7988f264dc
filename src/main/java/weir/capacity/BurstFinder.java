package weir.capacity;

import java.util.ArrayList;
import java.util.List;

/**
 * Finds the bursts in a trace: by their backlog or, where workers kept up or no backlog is on record, by their
 * arrivals.
 */
final class BurstFinder {
    /** A backlog of this many jobs, or of that many seconds of work, is only jobs on their way to a worker. */
    static final double NEGLIGIBLE_JOBS = 5;

    private static final double NEGLIGIBLE_SECONDS = 2;
    private static final double SLOWEST_POLL_SECONDS = 15;
    private static final long LULL_MILLIS = 60_000;
    private static final long SHORT_GAP_MILLIS = 300_000;
    private static final double MIN_BACKLOG = 10;
    private static final double MIN_BACKLOG_SECONDS = 5;
    private static final double MIN_SURGE_JOBS = 100;

    private final Trace trace;
    private final List<TraceStep> all;
    private final double surgeRate;
    private final double negligibleBacklog;

    private BurstFinder(Trace trace) {
        this.trace = trace;
        this.all = trace.steps();
        double upperQuartile = trace.quantile(step -> step.arrived() > 0 ? step.arrivalRate() : Double.NaN, 0.75);
        // The second bound is for queues in which nothing arrives between bursts.
        this.surgeRate = Math.min(4 * upperQuartile, 20 * trace.rate(TraceStep::arrived));
        double medianBacklog = trace.quantile(TraceStep::backlog, 0.5);
        boolean explainedByPolling =
                !trace.isShort() && medianBacklog <= SLOWEST_POLL_SECONDS * trace.rate(TraceStep::completed);
        this.negligibleBacklog = Math.max(NEGLIGIBLE_JOBS, explainedByPolling ? 2 * medianBacklog : 0);
    }

    /** Oldest first. */
    static List<Burst> find(Trace trace) {
        return new BurstFinder(trace).bursts();
    }

    private List<Burst> bursts() {
        List<Burst> found = new ArrayList<>();
        int lastTaken = -1;
        for (int index = 0; index < all.size(); index++) {
            if (index > lastTaken && isBusy(all.get(index))) {
                int lastBusy = lastBusy(index);
                int first = findEdge(index, -1, lastTaken + 1);
                lastTaken = findEdge(lastBusy, 1, all.size() - 1);
                Burst burst = new Burst(
                        all.subList(first, lastTaken + 1),
                        List.of(),
                        isCutOff(first, -1, first == index),
                        isCutOff(lastTaken, 1, lastTaken == lastBusy));
                if (isWorthListing(burst)) {
                    found.add(burst);
                }
            }
        }
        return List.copyOf(found);
    }

    /** Whether a burst seems to end at that step only because the record stops, or has no backlog beyond it. */
    private boolean isCutOff(int edge, int direction, boolean busy) {
        boolean hasBacklog = hasBacklogAt(edge);
        return trace.continuesAt(Math.max(edge, edge + direction))
                ? hasBacklog && !all.get(edge + direction).knowsBacklog()
                : hasBacklog || busy;
    }

    private boolean hasBacklogAt(int index) {
        return all.get(index).leastBacklog() > negligibleBacklog;
    }

    private boolean isBusy(TraceStep step) {
        double inTransit = Double.isNaN(step.completed()) ? 0 : NEGLIGIBLE_SECONDS * step.completionRate();
        return step.arrivalRate() >= surgeRate || step.backlog() > Math.max(negligibleBacklog, inTransit);
    }

    private int lastBusy(int first) {
        int last = first;
        for (int next = first + 1; next < all.size(); next++) {
            int resumed = acrossGap(next - 1);
            if (resumed >= next) {
                next = resumed;
                last = resumed;
            } else if (!trace.continuesAt(next)
                    || all.get(next).from() - all.get(last).to() >= LULL_MILLIS) {
                break;
            } else if (isBusy(all.get(next))) {
                last = next;
            }
        }
        return last;
    }

    /**
     * The first step after a short gap in the backlog's record, if both sides have a backlog; otherwise {@code edge}.
     */
    private int acrossGap(int edge) {
        TraceStep before = all.get(edge);
        for (int next = edge + 1;
                hasBacklogAt(edge) && next < all.size() && all.get(next).from() - before.to() <= SHORT_GAP_MILLIS;
                next++) {
            if (all.get(next).knowsBacklog()) {
                return hasBacklogAt(next) && !all.get(next).follows(before) ? next : edge;
            }
        }
        return edge;
    }

    /** Walks backwards (-1) or forwards (1) while the backlog falls, to the step at which the burst began or ended. */
    private int findEdge(int start, int direction, int bound) {
        int at = start;
        while (at != bound
                && trace.continuesAt(Math.max(at, at + direction))
                && (direction > 0
                        ? all.get(at).leastBacklog() > 0
                        : all.get(at - 1).peakBacklog() > negligibleBacklog)
                && all.get(at + direction).backlog() < all.get(at).backlog()) {
            at += direction;
        }
        return at;
    }

    /** Whether its jobs were requeued and then left all at once, as when a retry is undone. That can span two steps. */
    private static boolean wasOnlyMoved(Burst burst) {
        return !burst.isCutOff()
                && burst.arrived() <= NEGLIGIBLE_JOBS
                && burst.steps().stream().filter(step -> step.completed() > 0).count() <= 2;
    }

    private boolean isWorthListing(Burst burst) {
        if (wasOnlyMoved(burst)) {
            return false;
        }
        double completionRate = burst.trace().rate(TraceStep::completed);
        double minBacklog =
                Math.max(MIN_BACKLOG, Double.isNaN(completionRate) ? 0 : MIN_BACKLOG_SECONDS * completionRate);
        return burst.peakBacklog() >= Math.max(minBacklog, 2 * negligibleBacklog)
                || (burst.size() >= MIN_SURGE_JOBS
                        && burst.steps().stream().anyMatch(step -> step.arrivalRate() >= surgeRate));
    }
}
