package weir.capacity;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Simulates how a different fleet would have served the recorded arrivals, oldest first. Jobs are treated as a
 * continuous quantity: they flow in as recorded, and out at the fleet's rate while any are left.
 */
public final class Replay {
    /** The backlog at a time. */
    public record Point(long millis, double backlog) {}

    /** The longest wait, infinite if the workers never catch up, and when the job that had it arrived. */
    public record Worst(double seconds, long millis) {}

    /** The replay of one burst. The time to clear counts from its start, and is infinite if the backlog stays. */
    public record Outcome(List<Point> points, double peakBacklog, double worstWait, double secondsToClear) {}

    private final Trace trace;
    private final double growth;
    /** How many times as long as usual the jobs of each burst ran, by its start. */
    private final Map<Long, Double> costs = new HashMap<>();
    /** The arrival rate that is assumed after the record ends, before growth. */
    private final double rateAfter;
    /** One entry for each step. A what-if replays the record about 150 times, and arrays are quickest to walk. */
    private final double[] work;

    private final double[] seconds;
    /** The index at which each gapless part of the record begins, followed by the number of steps. */
    private final int[] partStarts;

    Replay(Trace trace, double growth) {
        this(trace, growth, List.of(), _ -> 1);
    }

    Replay(Trace trace, double growth, List<Burst> bursts, ToDoubleFunction<Burst> cost) {
        this.trace = trace;
        this.growth = growth;
        List<TraceStep> all = trace.steps();
        work = all.stream().mapToDouble(TraceStep::arrived).toArray();
        seconds = all.stream().mapToDouble(TraceStep::seconds).toArray();
        double closing = trace.closingRate();
        for (Burst burst : bursts) {
            double times = cost.applyAsDouble(burst);
            costs.put(burst.from(), times);
            int first =
                    Collections.binarySearch(all, burst.steps().getFirst(), Comparator.comparingLong(TraceStep::from));
            IntStream.range(first, first + burst.steps().size()).forEach(index -> work[index] *= times);
            closing *= burst.to() == all.getLast().to() ? times : 1;
        }
        // A short record is mostly its burst, so its mean would overstate the usual rate.
        rateAfter = Math.max(closing, trace.isShort() ? 0 : trace.rate(TraceStep::arrived));
        partStarts = IntStream.rangeClosed(0, all.size())
                .filter(index -> !trace.continuesAt(index))
                .toArray();
    }

    /** How many times as long as usual the burst's jobs ran. */
    public double cost(Burst burst) {
        return costs.getOrDefault(burst.from(), 1.0);
    }

    Worst worst(Fleet fleet) {
        return worst(fleet, growth);
    }

    /** Replays the whole record, since with fewer workers one burst runs into the next. */
    Worst worst(Fleet fleet, double times) {
        List<TraceStep> all = trace.steps();
        double rate = fleet.rate();
        double unfinished = 0;
        double peak = 0;
        int peakAt = 0;
        for (int part = 0; part + 1 < partStarts.length; part++) {
            int first = partStarts[part];
            int end = partStarts[part + 1];
            double gapSeconds =
                    first == 0 ? 0 : (all.get(first).from() - all.get(first - 1).to()) / 1000.0;
            unfinished = afterGap(unfinished - rate * gapSeconds, all.get(first), times);
            if (unfinished > peak) {
                peak = unfinished;
                peakAt = first;
            }
            for (int index = first; index < end; index++) {
                unfinished += times * work[index] - rate * seconds[index];
                if (unfinished < 0) {
                    unfinished = 0;
                } else if (unfinished > peak) {
                    peak = unfinished;
                    peakAt = index;
                }
            }
        }
        return new Worst(
                rate > times * rateAfter
                        ? longestWait(peak - fleet.claimedJobs(), rate, fleet)
                        : Double.POSITIVE_INFINITY,
                all.get(peakAt).from());
    }

    /** Replays a burst and what came after it, until the backlog has gone. */
    Outcome of(Burst burst, Fleet fleet) {
        Trace onward = trace.between(burst.from(), Long.MAX_VALUE);
        double rate = fleet.rate() / cost(burst);
        double claimedJobs = fleet.claimedJobs();
        double unfinished = burst.startUnseen() ? afterGap(0, burst.steps().getFirst(), growth) : 0;
        List<Point> points = new ArrayList<>(List.of(new Point(burst.from(), Math.max(0, unfinished - claimedJobs))));
        double cleared = 0;
        for (int index = 0; index < burst.steps().size() || onward.continuesAt(index); index++) {
            TraceStep step = onward.steps().get(index);
            if (index > 0 && !onward.continuesAt(index)) {
                double gapSeconds = (step.from() - points.getLast().millis()) / 1000.0;
                unfinished = afterGap(unfinished - rate * gapSeconds, step, growth);
                points.add(new Point(step.from(), Math.max(0, unfinished - claimedJobs)));
            }
            double backlog = unfinished - claimedJobs;
            if (backlog <= 0 && step.from() >= burst.to()) {
                break;
            }
            double change = growth * step.arrived() - rate * step.seconds();
            unfinished = Math.max(0, unfinished + change);
            if (backlog > 0 && unfinished <= claimedJobs) {
                long at = step.from() + Math.round((step.to() - step.from()) * backlog / -change);
                points.add(new Point(at, 0));
                cleared = (at - burst.from()) / 1000.0;
            }
            points.add(new Point(step.to(), Math.max(0, unfinished - claimedJobs)));
        }
        Point last = points.getLast();
        if (last.backlog() > 0) {
            double spare = 1 - growth * rateAfter / fleet.rate();
            double rest = spare > 0 ? last.backlog() / (rate * spare) : Double.POSITIVE_INFINITY;
            cleared = (last.millis() - burst.from()) / 1000.0 + rest;
            if (rest < CapacityReview.MAX_PERIOD.toSeconds()) {
                points.add(new Point(last.millis() + Math.round(rest * 1000), 0));
            }
        }
        double peak = points.stream().mapToDouble(Point::backlog).max().orElse(0);
        double worst = Double.isFinite(cleared) ? longestWait(peak, rate, fleet) : Double.POSITIVE_INFINITY;
        return new Outcome(List.copyOf(points), peak, worst, cleared);
    }

    /** Arrivals in a gap are unknown, so the replay resumes with at least the backlog that was recorded after it. */
    private static double afterGap(double left, TraceStep first, double times) {
        return Math.max(left, Double.isNaN(first.openingBacklog()) ? 0 : times * first.openingBacklog());
    }

    /** The last job of a backlog waits for all the others and, at worst, for a whole poll. */
    private static double longestWait(double backlog, double rate, Fleet fleet) {
        return (backlog > 0 ? backlog / rate : 0)
                + (fleet.polling() == null ? 0 : fleet.polling().seconds());
    }
}
