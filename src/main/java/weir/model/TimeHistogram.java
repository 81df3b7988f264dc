package weir.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * How many runs or waits took each length of time. Histograms add up where percentiles do not. A class ends at a round
 * time, such as 5m, and from a millisecond to a day that is at most a third after its start. Immutable.
 */
public final class TimeHistogram {
    /** Stored histograms number their classes by this list, so it must never change. */
    private static final double[] ENDS = ends();

    public static final TimeHistogram NONE = new TimeHistogram(0, new long[0]);

    /** Those that took longer than {@code from} seconds, and no longer than {@code to}. */
    public record Bar(double from, double to, long count) {
        public String label() {
            return (from == 0 ? "0" : Format.runTime(from)) + " to " + Format.runTime(to);
        }
    }

    private final int first;
    private final long[] counts;

    /** The counts of the classes from {@code first} on. */
    public TimeHistogram(int first, long[] counts) {
        if (first < 0 || first + counts.length > ENDS.length) {
            throw new IllegalArgumentException("A histogram has " + ENDS.length + " classes");
        }
        this.first = first;
        this.counts = counts.clone();
    }

    private static double[] ends() {
        double[] steps = {
            1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 12, 15, 20, 24, 30, 40, 50, 60, 80, 100, 120, 150, 200, 250, 300,
            400, 500, 600, 800
        };
        double[][] unitsAndLimits = {{0.001, 1000}, {1, 60}, {60, 60}, {3600, 24}, {86_400, 1000}};
        return Arrays.stream(unitsAndLimits)
                .flatMapToDouble(unit ->
                        DoubleStream.of(steps).filter(step -> step < unit[1]).map(step -> step * unit[0]))
                .toArray();
    }

    public static TimeHistogram of(Collection<Double> seconds) {
        long[] all = new long[ENDS.length];
        int first = ENDS.length;
        int end = 0;
        for (double one : seconds) {
            int index = classOf(one);
            all[index]++;
            first = Math.min(first, index);
            end = Math.max(end, index + 1);
        }
        return end == 0 ? NONE : new TimeHistogram(first, Arrays.copyOfRange(all, first, end));
    }

    private static int classOf(double seconds) {
        int found = Arrays.binarySearch(ENDS, seconds);
        return Math.min(ENDS.length - 1, found < 0 ? -found - 1 : found);
    }

    /** The first time from that one on at which a class ends, so that {@link #longerThan} is exact for it. */
    public static double roundedUp(double seconds) {
        return ENDS[classOf(seconds)];
    }

    public int first() {
        return first;
    }

    public long[] counts() {
        return counts.clone();
    }

    public TimeHistogram plus(TimeHistogram other) {
        if (counts.length == 0 || other.counts.length == 0) {
            return counts.length == 0 ? other : this;
        }
        int from = Math.min(first, other.first);
        long[] sum = new long[Math.max(first + counts.length, other.first + other.counts.length) - from];
        System.arraycopy(counts, 0, sum, first - from, counts.length);
        for (int index = 0; index < other.counts.length; index++) {
            sum[other.first - from + index] += other.counts[index];
        }
        return new TimeHistogram(from, sum);
    }

    public long total() {
        return Arrays.stream(counts).sum();
    }

    /** How many took longer than that time, once it is {@link #roundedUp}. */
    public long longerThan(double seconds) {
        return Arrays.stream(counts)
                .skip(Math.max(0, classOf(seconds) + 1 - first))
                .sum();
    }

    /** The time that this share, from 0 to 1, was within, as a point in its class; NaN if there are none. */
    public double percentile(double share) {
        double left = share * (double) total();
        for (Bar bar : bars(ENDS.length)) {
            if (bar.count > 0 && left <= (double) bar.count) {
                return bar.from + (bar.to - bar.from) * left / (double) bar.count;
            }
            left -= (double) bar.count;
        }
        return Double.NaN;
    }

    /** From the shortest to the longest, with neighbouring classes joined so that there are no more than that. */
    public List<Bar> bars(int most) {
        int joined = Math.ceilDiv(counts.length, most);
        List<Bar> bars = new ArrayList<>();
        for (int from = 0; from < counts.length; from += joined) {
            int to = Math.min(counts.length, from + joined);
            bars.add(new Bar(
                    first + from == 0 ? 0 : ENDS[first + from - 1],
                    ENDS[first + to - 1],
                    IntStream.range(from, to).mapToLong(index -> counts[index]).sum()));
        }
        return bars;
    }
}
