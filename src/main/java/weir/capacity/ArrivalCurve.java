package weir.capacity;

import java.util.Arrays;
import java.util.List;

/** How many jobs had arrived by each moment of a trace. Times are epoch milliseconds. */
final class ArrivalCurve {
    private final List<TraceStep> steps;
    private final long[] starts;
    /** The jobs that came before each step, followed by all of them. */
    private final double[] before;

    ArrivalCurve(Trace trace) {
        steps = trace.steps();
        starts = steps.stream().mapToLong(TraceStep::from).toArray();
        before = new double[steps.size() + 1];
        for (int index = 0; index < steps.size(); index++) {
            before[index + 1] = before[index] + steps.get(index).arrived();
        }
    }

    double between(long from, long to) {
        return by(to) - by(from);
    }

    private double by(long millis) {
        int index = atOrBefore(Arrays.binarySearch(starts, millis));
        if (index < 0) {
            return 0;
        }
        TraceStep step = steps.get(index);
        return before[index]
                + step.arrived() * Math.min(1, (double) (millis - step.from()) / (step.to() - step.from()));
    }

    /** How long the latest so many jobs took to arrive; infinite if fewer are on record. */
    double secondsFor(double jobs, long until) {
        int index = atOrBefore(Arrays.binarySearch(before, by(until) - jobs));
        if (index < 0) {
            return Double.POSITIVE_INFINITY;
        }
        // Of the steps in which nothing came, the last.
        while (index + 1 < steps.size() && steps.get(index).arrived() == 0) {
            index++;
        }
        return Math.max(0, until - starts[Math.min(index, starts.length - 1)]) / 1000.0;
    }

    private static int atOrBefore(int searched) {
        return searched >= 0 ? searched : -searched - 2;
    }
}
