package weir.ui.chart;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import weir.scale.Range;

/** The points in view, cut into columns a pixel wide, so that drawing costs by the pixel and not by the point. */
public final class Columns<T> {
    private final Points<T> points;
    private final Range range;
    /** Each column's first index, and then the end of the last. */
    private final int[] starts;

    Columns(Points<T> points, Range range, double pixels) {
        this.points = points;
        this.range = range;
        // Cut at fixed times, so that peaks do not shimmer as the chart scrolls.
        long width = Math.max(1, (long) (range.length() / pixels));
        long first = Math.floorDiv(range.from(), width);
        int count = (int) (Math.floorDiv(range.to(), width) - first) + 1;
        starts = new int[count + 3];
        for (int column = 0; column <= count; column++) {
            starts[column + 1] = points.indexAt((first + column) * width);
        }
        // One more point on each side carries the lines to the edges.
        starts[0] = Math.max(0, starts[1] - 1);
        starts[count + 2] = Math.min(points.all().size(), starts[count + 1] + 1);
    }

    Range range() {
        return range;
    }

    Points<T> points() {
        return points;
    }

    /** Each column's lowest and highest point by that measure, in time order, with what it takes to keep breaks. */
    List<T> thinned(ToDoubleFunction<T> measure) {
        List<T> kept = new ArrayList<>(2 * starts.length);
        for (int column = 0; column < starts.length - 1; column++) {
            if (starts[column] < starts[column + 1]) {
                thin(starts[column], starts[column + 1], measure, kept);
            }
        }
        return kept;
    }

    private void thin(int from, int to, ToDoubleFunction<T> measure, List<T> kept) {
        List<T> all = points.all();
        int lowest = from;
        int highest = from;
        int firstUnknown = -1;
        int lastUnknown = -1;
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        for (int index = from; index < to; index++) {
            double value = measure.applyAsDouble(all.get(index));
            if (Double.isNaN(value)) {
                firstUnknown = firstUnknown < 0 ? index : firstUnknown;
                lastUnknown = index;
            }
            if (value < low) {
                low = value;
                lowest = index;
            }
            if (value >= high) {
                high = value;
                highest = index;
            }
        }
        int[] chosen = firstUnknown < 0
                ? new int[] {lowest, highest}
                : new int[] {from, firstUnknown, lowest, highest, lastUnknown, to - 1};
        Arrays.sort(chosen);
        for (int place = 0; place < chosen.length; place++) {
            if (place == 0 || chosen[place] != chosen[place - 1]) {
                kept.add(all.get(chosen[place]));
            }
        }
    }

    /** The thinned points as the unbroken stretches in which the measure is known. */
    List<List<T>> runs(ToDoubleFunction<T> measure) {
        List<T> thinned = thinned(measure);
        List<List<T>> runs = new ArrayList<>();
        int start = 0;
        for (int index = 0; index <= thinned.size(); index++) {
            if (index == thinned.size() || Double.isNaN(measure.applyAsDouble(thinned.get(index)))) {
                if (index > start) {
                    runs.add(thinned.subList(start, index));
                }
                start = index + 1;
            }
        }
        return runs;
    }
}
