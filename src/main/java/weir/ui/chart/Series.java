package weir.ui.chart;

import java.util.function.ToDoubleFunction;

/**
 * One measure of a chart's points.
 *
 * @param colour a colour's name in the stylesheets, such as {@code -color-queued}
 * @param value NaN where it is unknown
 */
public record Series<T>(String name, String colour, ToDoubleFunction<T> value) {
    double of(T point) {
        return value.applyAsDouble(point);
    }
}
