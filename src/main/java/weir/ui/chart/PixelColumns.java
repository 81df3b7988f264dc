package weir.ui.chart;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.scale.TimeRange;

/** The points in view, cut into columns a pixel wide, so that drawing costs by the pixel and not by the point. */
public final class PixelColumns<T> {
    /** One pixel's points, and what each measure kept of them. */
    private record Column<T>(List<T> points, Map<Object, List<T>> kept) {}

    private final ChartPoints<T> points;
    private final TimeRange range;
    private final List<Column<T>> columns = new ArrayList<>();
    private final IdentityHashMap<T, Column<T>> byFirstPoint = new IdentityHashMap<>();

    /** A live chart gains one point a second, so nearly every column is thinned already in the frame before. */
    PixelColumns(ChartPoints<T> points, TimeRange range, double pixels, @Nullable PixelColumns<T> before) {
        this.points = points;
        this.range = range;
        // Cut at fixed times, so that peaks do not shimmer as the chart scrolls.
        long width = Math.max(1, (long) (range.length() / pixels));
        long edge = Math.floorDiv(range.from(), width) * width;
        int start = points.indexAt(edge);
        // One more point on each side carries the lines to the edges.
        add(Math.max(0, start - 1), start, before);
        for (; edge <= range.to(); edge += width) {
            int end = points.indexAt(edge + width);
            add(start, end, before);
            start = end;
        }
        add(start, Math.min(points.all().size(), start + 1), before);
    }

    private void add(int from, int to, @Nullable PixelColumns<T> before) {
        if (from == to) {
            return;
        }
        List<T> inside = points.all().subList(from, to);
        Column<T> earlier = before == null ? null : before.byFirstPoint.get(inside.getFirst());
        boolean same = earlier != null
                && earlier.points().size() == inside.size()
                && earlier.points().getLast().equals(inside.getLast());
        Column<T> column = new Column<>(inside, earlier != null && same ? earlier.kept() : new HashMap<>());
        columns.add(column);
        byFirstPoint.put(inside.getFirst(), column);
    }

    TimeRange range() {
        return range;
    }

    ChartPoints<T> points() {
        return points;
    }

    /**
     * The unbroken stretches in which a measure is known, thinned to each column's extremes.
     *
     * @param key equal from one frame to the next only if the measure is the same
     */
    List<List<T>> runs(Object key, ToDoubleFunction<T> measure) {
        List<List<T>> runs = new ArrayList<>();
        boolean broken = true;
        for (Column<T> column : columns) {
            for (T point : column.kept().computeIfAbsent(key, _ -> thin(column.points(), measure))) {
                boolean known = !Double.isNaN(measure.applyAsDouble(point));
                if (known && broken) {
                    runs.add(new ArrayList<>());
                }
                if (known) {
                    runs.getLast().add(point);
                }
                broken = !known;
            }
        }
        return runs;
    }

    /** The lowest and highest point in time order, with what it takes to keep a break where there is one. */
    private static <T> List<T> thin(List<T> all, ToDoubleFunction<T> measure) {
        if (all.size() <= 2) {
            return List.copyOf(all);
        }
        int lowest = 0;
        int highest = 0;
        int firstUnknown = -1;
        int lastUnknown = -1;
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        for (int index = 0; index < all.size(); index++) {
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

        return (firstUnknown < 0
                        ? IntStream.of(lowest, highest)
                        : IntStream.of(0, firstUnknown, lowest, highest, lastUnknown, all.size() - 1))
                .sorted()
                .distinct()
                .mapToObj(all::get)
                .toList();
    }
}
