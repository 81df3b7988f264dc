package weir.capacity;

import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/** What is on record for a period, oldest first. Time that no interval covers is a gap, and counts for nothing. */
public record Trace(List<TraceStep> intervals) {
    private static final long HOUR = 3_600_000;

    public double seconds() {
        return total(TraceStep::seconds);
    }

    public double seconds(Predicate<TraceStep> which) {
        return total(interval -> which.test(interval) ? interval.seconds() : 0);
    }

    /** Too short to tell what is usual. */
    public boolean isShort() {
        return seconds() < HOUR / 1000.0;
    }

    /** The sum of a measure where it is known. */
    public double total(ToDoubleFunction<TraceStep> measure) {
        // Each question sums 100,000 intervals a dozen times, and a stream takes four times as long.
        double sum = 0;
        for (TraceStep interval : intervals) {
            double value = measure.applyAsDouble(interval);
            sum += Double.isFinite(value) ? value : 0;
        }
        return sum;
    }

    /** NaN if the measure is nowhere known. */
    public double peak(ToDoubleFunction<TraceStep> measure) {
        return intervals.stream()
                .mapToDouble(measure)
                .filter(Double::isFinite)
                .max()
                .orElse(Double.NaN);
    }

    /** A count per second of the time for which it is known; NaN if there is none. */
    public double rate(ToDoubleFunction<TraceStep> count) {
        return total(count) / seconds(interval -> Double.isFinite(count.applyAsDouble(interval)));
    }

    /** The highest arrival rate over any hour, or the mean of a shorter record. */
    public double busiestHourRate() {
        double jobs = 0;
        double most = 0;
        int first = 0;
        for (TraceStep interval : intervals) {
            jobs += interval.arrived();
            while (intervals.get(first).from() < Math.min(interval.from(), interval.to() - HOUR)) {
                jobs -= intervals.get(first++).arrived();
            }
            most = Math.max(most, jobs / Math.max(HOUR / 1000.0, interval.seconds()));
        }
        return Math.max(most, rate(TraceStep::arrived));
    }

    /** The share of all runs that were not their job's first; NaN if attempts are not on record. */
    public double retryShare() {
        double extra = total(TraceStep::extraAttempts);
        return extra / (extra + total(interval -> Double.isNaN(interval.extraAttempts()) ? 0 : interval.completed()));
    }

    /** The value that a measure stays at or below for that share of the time in which it is known. */
    double quantile(ToDoubleFunction<TraceStep> measure, double share) {
        List<TraceStep> known = intervals.stream()
                .filter(interval -> Double.isFinite(measure.applyAsDouble(interval)))
                .sorted(Comparator.comparingDouble(measure))
                .toList();
        double left = share * new Trace(known).seconds();
        for (TraceStep interval : known) {
            left -= interval.seconds();
            if (left <= 0) {
                return measure.applyAsDouble(interval);
            }
        }
        return Double.NaN;
    }

    /** Whether the record runs on into that interval from the one before. */
    boolean continuesAt(int index) {
        return index > 0 && index < intervals.size() && intervals.get(index).follows(intervals.get(index - 1));
    }

    /** The part that overlaps a stretch of time. */
    public Trace between(long from, long to) {
        return new Trace(intervals.stream()
                .filter(interval -> interval.to() > from && interval.from() < to)
                .toList());
    }
}
