package weir.ui.chart;

import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * One measure of a chart's points.
 *
 * @param colour a colour's name in the stylesheets, such as {@code -color-queued}
 * @param value NaN where it is unknown
 * @param definition a sentence, for the legend's tooltip
 */
public record Series<T>(String name, String colour, ToDoubleFunction<T> value, String definition) {
    double of(T point) {
        return value.applyAsDouble(point);
    }

    public static <T> boolean anyKnown(List<Series<T>> all, T point) {
        // By index, since this runs for every point of a frame.
        for (int index = 0; index < all.size(); index++) {
            if (!Double.isNaN(all.get(index).of(point))) {
                return true;
            }
        }
        return false;
    }
}
