package weir.capacity;

import java.util.ArrayList;
import java.util.List;

/** Finds bursts by their backlog or, where workers kept up or no backlog is on record, by their arrivals. */
final class BurstFinder {
    /** A backlog this small is only jobs on their way to a worker, as is one that they finish in that many seconds. */
    static final double TRIFLE_JOBS = 5;

    private static final double TRIFLE_SECONDS = 2;
    private static final double SLOWEST_POLL_SECONDS = 15;
    private static final long LULL_MILLIS = 60_000;
    private static final long SHORT_GAP_MILLIS = 300_000;
    private static final double MIN_BACKLOG = 10;
    private static final double MIN_BACKLOG_SECONDS = 5;
    private static final double MIN_SURGE_JOBS = 100;

    private final Trace trace;
    private final List<TraceStep> all;
    private final double surge;
    private final double trifle;

    private BurstFinder(Trace trace) {
        this.trace = trace;
        this.all = trace.intervals();
        double working = trace.quantile(interval -> interval.arrived() > 0 ? interval.arrivalRate() : Double.NaN, 0.75);
        // The second bound serves queues that are silent between their bursts.
        this.surge = Math.min(4 * working, 20 * trace.rate(TraceStep::arrived));
        double usual = trace.quantile(TraceStep::backlog, 0.5);
        boolean leftByPolling = !trace.isShort() && usual <= SLOWEST_POLL_SECONDS * trace.rate(TraceStep::completed);
        this.trifle = Math.max(TRIFLE_JOBS, leftByPolling ? 2 * usual : 0);
    }

    /** Oldest first. */
    static List<Burst> find(Trace trace) {
        return new BurstFinder(trace).bursts();
    }

    private List<Burst> bursts() {
        List<Burst> found = new ArrayList<>();
        int taken = -1;
        for (int index = 0; index < all.size(); index++) {
            if (index > taken && isBusy(all.get(index))) {
                int lastBusy = lastBusy(index);
                int first = foot(index, -1, taken + 1);
                taken = foot(lastBusy, 1, all.size() - 1);
                Burst burst = new Burst(
                        all.subList(first, taken + 1),
                        List.of(),
                        isCutOff(first, -1, first == index),
                        isCutOff(taken, 1, taken == lastBusy));
                if (matters(burst)) {
                    found.add(burst);
                }
            }
        }
        return List.copyOf(found);
    }

    /** Whether a burst's edge is only where the record stops, or goes on with arrivals alone. */
    private boolean isCutOff(int edge, int direction, boolean busy) {
        boolean standing = standsAt(edge);
        return trace.continuesAt(Math.max(edge, edge + direction))
                ? standing && !all.get(edge + direction).knowsBacklog()
                : standing || busy;
    }

    private boolean standsAt(int index) {
        return all.get(index).leastBacklog() > trifle;
    }

    private boolean isBusy(TraceStep interval) {
        double passing = Double.isNaN(interval.completed()) ? 0 : TRIFLE_SECONDS * interval.completionRate();
        return interval.arrivalRate() >= surge || interval.backlog() > Math.max(trifle, passing);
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

    /** Where a backlog still stands after a short gap, which may hold arrivals alone; {@code edge} if there is none. */
    private int acrossGap(int edge) {
        TraceStep before = all.get(edge);
        for (int next = edge + 1;
                standsAt(edge) && next < all.size() && all.get(next).from() - before.to() <= SHORT_GAP_MILLIS;
                next++) {
            if (all.get(next).knowsBacklog()) {
                return standsAt(next) && !all.get(next).follows(before) ? next : edge;
            }
        }
        return edge;
    }

    /** Follows the backlog downhill in one direction, to where it began or ended. */
    private int foot(int start, int direction, int bound) {
        int at = start;
        while (at != bound
                && trace.continuesAt(Math.max(at, at + direction))
                && (direction > 0
                        ? all.get(at).leastBacklog() > 0
                        : all.get(at - 1).peakBacklog() > trifle)
                && all.get(at + direction).backlog() < all.get(at).backlog()) {
            at += direction;
        }
        return at;
    }

    /** Its jobs did not arrive, and left at a stroke, as when a retry is undone. A stroke can straddle two steps. */
    private static boolean wasOnlyMoved(Burst burst) {
        return !burst.isCutOff()
                && burst.arrived() <= TRIFLE_JOBS
                && burst.intervals().stream()
                                .filter(interval -> interval.completed() > 0)
                                .count()
                        <= 2;
    }

    private boolean matters(Burst burst) {
        if (wasOnlyMoved(burst)) {
            return false;
        }
        double served = new Trace(burst.intervals()).rate(TraceStep::completed);
        double least = Math.max(MIN_BACKLOG, Double.isNaN(served) ? 0 : MIN_BACKLOG_SECONDS * served);
        return burst.peakBacklog() >= Math.max(least, 2 * trifle)
                || (burst.size() >= MIN_SURGE_JOBS
                        && burst.intervals().stream().anyMatch(interval -> interval.arrivalRate() >= surge));
    }
}
