package weir.ui.chart;

import java.util.function.Consumer;
import java.util.function.Predicate;

/** One thing drawn on a chart. It is prepared first, because the value axis must fit all layers before any is drawn. */
@FunctionalInterface
public interface Layer<T> {
    /**
     * What to draw.
     *
     * @param peak the highest value that the axis must reach
     * @param level a value that the axis should reach too, unless that would flatten the data
     */
    record Drawing(double peak, double level, Consumer<Plot> paint) {
        static final Drawing NOTHING = new Drawing(0, _ -> {});

        Drawing(double peak, Consumer<Plot> paint) {
            this(peak, 0, paint);
        }
    }

    /** The reader can switch series off in the legend; {@code shown} is true of the others. */
    Drawing prepare(PixelColumns<T> columns, Predicate<Series<T>> shown);
}
