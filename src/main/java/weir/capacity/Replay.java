package weir.capacity;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Recorded arrivals, served oldest first by other workers. Work is a fluid: it flows in as it did, and out at the
 * fleet's rate for as long as any is left.
 */
public final class Replay {
    /** The backlog at a time. */
    public record Point(long millis, double backlog) {}

    /** The longest wait, infinite if the workers never catch up, and when the job that had it arrived. */
    public record Worst(double seconds, long millis) {}

    /** One burst. The time to clear counts from its start, and is infinite if the backlog stays. */
    public record Outcome(List<Point> points, double peakBacklog, double worstWait, double secondsToClear) {}

    private static final long LATELY_MILLIS = 30_000;

    private final Trace trace;
    private final double growth;
    /** What is taken to go on arriving beyond the record. */
    private final double rateAfter;
    /** By interval: a question replays the record some 70 times, and arrays are quickest to walk. */
    private final double[] arrived;

    private final double[] seconds;
    /** The record cut at its gaps, as the index at which each part begins and, last, the size. */
    private final int[] parts;

    Replay(Trace trace, double growth) {
        this.trace = trace;
        this.growth = growth;
        long end = trace.intervals().getLast().to();
        // The mean of a short record is mostly its burst.
        Trace usual = trace.isShort() ? trace.between(end - LATELY_MILLIS, end) : trace;
        this.rateAfter = growth * usual.rate(TraceStep::arrived);
        List<TraceStep> all = trace.intervals();
        arrived = all.stream()
                .mapToDouble(interval -> growth * interval.arrived())
                .toArray();
        seconds = all.stream().mapToDouble(TraceStep::seconds).toArray();
        parts = IntStream.rangeClosed(0, all.size())
                .filter(index -> !trace.continuesAt(index))
                .toArray();
    }

    /** Replays the whole record, since with fewer workers one burst runs into the next. */
    Worst worst(Fleet fleet) {
        List<TraceStep> all = trace.intervals();
        double rate = fleet.rate();
        double unfinished = 0;
        double peak = 0;
        int peakAt = 0;
        for (int part = 0; part + 1 < parts.length; part++) {
            int first = parts[part];
            int end = parts[part + 1];
            double unseen =
                    first == 0 ? 0 : (all.get(first).from() - all.get(first - 1).to()) / 1000.0;
            unfinished = afterGap(unfinished - rate * unseen, all.get(first));
            if (unfinished > peak) {
                peak = unfinished;
                peakAt = first;
            }
            for (int index = first; index < end; index++) {
                unfinished += arrived[index] - rate * seconds[index];
                if (unfinished < 0) {
                    unfinished = 0;
                } else if (unfinished > peak) {
                    peak = unfinished;
                    peakAt = index;
                }
            }
        }
        return new Worst(
                rate > rateAfter ? wait(peak - fleet.hands(), fleet) : Double.POSITIVE_INFINITY,
                all.get(peakAt).from());
    }

    /** Replays a burst and what came after it, until the backlog has gone. */
    Outcome of(Burst burst, Fleet fleet) {
        Trace onward = trace.between(burst.from(), Long.MAX_VALUE);
        double rate = fleet.rate();
        double hands = fleet.hands();
        double unfinished =
                burst.startUnseen() ? waitingAtStart(burst.intervals().getFirst()) : 0;
        List<Point> points = new ArrayList<>(List.of(new Point(burst.from(), Math.max(0, unfinished - hands))));
        double cleared = 0;
        for (int index = 0; index < burst.intervals().size() || onward.continuesAt(index); index++) {
            TraceStep interval = onward.intervals().get(index);
            if (index > 0 && !onward.continuesAt(index)) {
                double unseen = (interval.from() - points.getLast().millis()) / 1000.0;
                unfinished = afterGap(unfinished - rate * unseen, interval);
                points.add(new Point(interval.from(), Math.max(0, unfinished - hands)));
            }
            double backlog = unfinished - hands;
            if (backlog <= 0 && interval.from() >= burst.to()) {
                break;
            }
            double change = growth * interval.arrived() - rate * interval.seconds();
            unfinished = Math.max(0, unfinished + change);
            if (backlog > 0 && unfinished <= hands) {
                long at = interval.from() + Math.round((interval.to() - interval.from()) * backlog / -change);
                points.add(new Point(at, 0));
                cleared = (at - burst.from()) / 1000.0;
            }
            points.add(new Point(interval.to(), Math.max(0, unfinished - hands)));
        }
        Point last = points.getLast();
        if (last.backlog() > 0) {
            double rest = rate > rateAfter ? last.backlog() / (rate - rateAfter) : Double.POSITIVE_INFINITY;
            cleared = (last.millis() - burst.from()) / 1000.0 + rest;
            if (rest < CapacityReview.MAX_PERIOD.toSeconds()) {
                points.add(new Point(last.millis() + Math.round(rest * 1000), 0));
            }
        }
        double peak = points.stream().mapToDouble(Point::backlog).max().orElse(0);
        double worst = Double.isFinite(cleared) ? wait(peak, fleet) : Double.POSITIVE_INFINITY;
        return new Outcome(List.copyOf(points), peak, worst, cleared);
    }

    /** What arrived in a gap is unknown, so no less is left than was recorded after it. */
    private double afterGap(double left, TraceStep first) {
        return Math.max(left, waitingAtStart(first));
    }

    private double waitingAtStart(TraceStep interval) {
        return Double.isNaN(interval.openingBacklog()) ? 0 : growth * interval.openingBacklog();
    }

    /** The last job of a backlog waits for all the others and, at worst, for a whole poll. */
    private static double wait(double backlog, Fleet fleet) {
        return (backlog > 0 ? backlog / fleet.rate() : 0)
                + (fleet.polling() == null ? 0 : fleet.polling().seconds());
    }
}
