package weir.capacity;

import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/**
 * A queue's recorded history for a period, oldest step first. Time that no step covers is a gap, and is left out of
 * every figure.
 */
public record Trace(List<TraceStep> steps) {
    private static final long HOUR_MILLIS = 3_600_000;
    private static final long SLICE_MILLIS = 30_000;

    public boolean isEmpty() {
        return steps.isEmpty();
    }

    public double seconds() {
        return total(TraceStep::seconds);
    }

    public double seconds(Predicate<TraceStep> which) {
        return total(step -> which.test(step) ? step.seconds() : 0);
    }

    /** Whether it covers less than an hour, which is too little to tell what is usual. */
    public boolean isShort() {
        return seconds() < HOUR_MILLIS / 1000.0;
    }

    /** The sum of a measure where it is known. */
    public double total(ToDoubleFunction<TraceStep> measure) {
        // A loop, since one what-if sums 100,000 steps a dozen times and a stream takes four times as long.
        double sum = 0;
        for (TraceStep step : steps) {
            double value = measure.applyAsDouble(step);
            sum += Double.isFinite(value) ? value : 0;
        }
        return sum;
    }

    /** NaN if the measure is nowhere known. */
    public double peak(ToDoubleFunction<TraceStep> measure) {
        return steps.stream()
                .mapToDouble(measure)
                .filter(Double::isFinite)
                .max()
                .orElse(Double.NaN);
    }

    /** The mean per second of a count, over the time for which it is known; NaN if it is nowhere known. */
    public double rate(ToDoubleFunction<TraceStep> count) {
        return total(count) / seconds(step -> Double.isFinite(count.applyAsDouble(step)));
    }

    /** The highest arrival rate over any hour, or the mean of a shorter record. */
    public double busiestHourRate() {
        double jobs = 0;
        double highest = 0;
        int first = 0;
        for (TraceStep step : steps) {
            jobs += step.arrived();
            while (steps.get(first).from() < Math.min(step.from(), step.to() - HOUR_MILLIS)) {
                jobs -= steps.get(first++).arrived();
            }
            highest = Math.max(highest, jobs / Math.max(HOUR_MILLIS / 1000.0, step.seconds()));
        }
        return Math.max(highest, rate(TraceStep::arrived));
    }

    double meanRunning() {
        return rate(step -> step.running() * step.seconds());
    }

    /**
     * The arrival rate with which the record ends: that of its last half minute, and of up to ten minutes before that if
     * they differ only by chance.
     */
    double closingRate() {
        long end = steps.getLast().to();
        Trace tail = between(end - 20 * SLICE_MILLIS, end);
        Trace steady = tail.between(end - SLICE_MILLIS, end);
        for (long from = end - SLICE_MILLIS; from > tail.steps.getFirst().from(); from -= SLICE_MILLIS) {
            Trace slice = tail.between(from - SLICE_MILLIS, from);
            double expected = steady.rate(TraceStep::arrived) * slice.seconds();
            if (Math.abs(slice.total(TraceStep::arrived) - expected) > 3 * Math.sqrt(expected) + 1) {
                break;
            }
            steady = tail.between(from - SLICE_MILLIS, end);
        }
        return steady.rate(TraceStep::arrived);
    }

    /**
     * The share of the jobs that waited no longer than that; NaN if no waits are on record. A job counts as late if one
     * as old was still waiting at its deadline, which is exact where the oldest go first and errs low elsewhere.
     */
    public double shareWithin(double seconds) {
        ArrivalCurve arrivals = new ArrivalCurve(this);
        long target = Math.round(1000 * seconds);
        double late = total(
                step -> step.oldestWait() > seconds ? arrivals.between(step.from() - target, step.to() - target) : 0);
        return Math.max(0, 1 - late / total(step -> Double.isNaN(step.oldestWait()) ? 0 : step.arrived()));
    }

    /** The share of all runs that were not their job's first; NaN if attempts are not on record. */
    public double retryShare() {
        double extra = total(TraceStep::extraAttempts);
        return extra / (extra + total(step -> Double.isNaN(step.extraAttempts()) ? 0 : step.completed()));
    }

    /** The value that a measure stays at or below for that share of the time in which it is known. */
    double quantile(ToDoubleFunction<TraceStep> measure, double share) {
        List<TraceStep> known = steps.stream()
                .filter(step -> Double.isFinite(measure.applyAsDouble(step)))
                .sorted(Comparator.comparingDouble(measure))
                .toList();
        double left = share * new Trace(known).seconds();
        for (TraceStep step : known) {
            left -= step.seconds();
            if (left <= 0) {
                return measure.applyAsDouble(step);
            }
        }
        return Double.NaN;
    }

    /** Whether the step at that index follows the one before it with no gap. */
    boolean continuesAt(int index) {
        return index > 0 && index < steps.size() && steps.get(index).follows(steps.get(index - 1));
    }

    /** The part that overlaps a stretch of time. */
    public Trace between(long from, long to) {
        return new Trace(steps.stream()
                .filter(step -> step.to() > from && step.from() < to)
                .toList());
    }
}
