package weir.ui.chart;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * What a chart draws. Neighbours are joined however far apart they are, so a break needs a point of unknown value.
 *
 * @param all oldest first, quick to index, and never changed afterwards
 * @param reconstructed true of points that were worked out afterwards, not watched
 * @param simulatedUntil such points up to this time were made up, for the demo
 * @param peakSeconds by their time, the points that are the peaks of that many seconds before them
 */
public record ChartPoints<T>(
        List<T> all,
        ToLongFunction<T> time,
        Predicate<T> reconstructed,
        long simulatedUntil,
        Map<Long, Integer> peakSeconds) {
    public ChartPoints(List<T> all, ToLongFunction<T> time, Predicate<T> reconstructed) {
        this(all, time, reconstructed, 0, Map.of());
    }

    /** How a point came about. */
    public String origin(T point) {
        if (!reconstructed.test(point)) {
            return "watched";
        }
        return millis(point) <= simulatedUntil ? "simulated" : "reconstructed";
    }

    long millis(T point) {
        return time.applyAsLong(point);
    }

    /** The index of the first point at or after that time, or the size if there is none. */
    int indexAt(long millis) {
        int low = 0;
        int high = all.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (millis(all.get(middle)) < millis) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The point that stands for a time: the nearer neighbour, unless a break lies there or nothing is near. */
    Optional<T> at(long millis, long near, Predicate<T> known) {
        int after = indexAt(millis);
        List<T> neighbours = all.subList(Math.max(0, after - 1), Math.min(all.size(), after + 1));
        boolean joined = neighbours.size() == 2 && neighbours.stream().allMatch(known);
        return neighbours.stream()
                .filter(point -> known.test(point) && (joined || Math.abs(millis(point) - millis) <= near))
                .reduce((left, right) -> millis - millis(left) <= millis(right) - millis ? left : right);
    }
}
