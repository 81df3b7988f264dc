package weir.ui.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import weir.scale.TimeRange;
import weir.ui.chart.Layer.Drawing;

/** Factories for the {@link Layer}s of a chart: lines, stacked areas, shaded gaps and so on. */
public final class Layers {
    private static final int OVERLAY_COLUMNS = 600;

    private Layers() {}

    public static <T> Layer<T> line(Series<T> series) {
        return (columns, shown) -> {
            List<List<T>> runs = shown.test(series) ? columns.runs(series, series.value()) : List.of();
            return new Drawing(peak(runs, series.value()), plot -> {
                for (List<T> run : runs) {
                    plot.stroke(plot.xs(columns.points(), run), plot.ys(run, series.value()), series.colour());
                }
            });
        };
    }

    /** A series of other points, such as yesterday's, as a faint grey line. */
    public static <T> Layer<T> overlay(ChartPoints<T> points, Series<T> series) {
        Layer<T> line = line(new Series<>(series.name(), Palette.TEXT, series.value(), series.definition()));
        return (columns, shown) -> {
            Drawing drawing = line.prepare(
                    new PixelColumns<>(points, columns.range(), OVERLAY_COLUMNS, null), _ -> shown.test(series));
            return new Drawing(
                    drawing.peak(), plot -> plot.faintly(() -> drawing.paint().accept(plot)));
        };
    }

    /** A strip under the time axis wherever a series is above zero, for a few jobs that would vanish beside many. */
    public static <T> Layer<T> strip(Series<T> series) {
        return (columns, shown) -> {
            ToDoubleFunction<T> aboveZero = point -> series.of(point) > 0 ? 1 : Double.NaN;
            List<List<T>> runs = shown.test(series) ? columns.runs(series, aboveZero) : List.of();
            return new Drawing(0, plot -> {
                double thickness = plot.em() / 3;
                for (List<T> run : runs) {
                    double[] xs = plot.xs(columns.points(), run);
                    double width = Math.max(thickness, xs[xs.length - 1] - xs[0]);
                    plot.rectangle(xs[xs.length - 1] - width, plot.bottom() + 2, width, thickness, series.colour());
                }
            });
        };
    }

    /** Areas piled up from the first series. Where one is unknown it is left out, with those above it. */
    public static <T> Layer<T> stack(List<Series<T>> bottomUp) {
        return (columns, shown) -> {
            List<Series<T>> piled = bottomUp.stream().filter(shown).toList();
            List<Drawing> areas = new ArrayList<>();
            for (int level = 0; level < piled.size(); level++) {
                List<Series<T>> upToHere = piled.subList(0, level + 1);
                ToDoubleFunction<T> top = sum(upToHere);
                ToDoubleFunction<T> bottom = level == 0 ? _ -> 0 : sum(piled.subList(0, level));
                List<List<T>> runs = columns.runs(upToHere, top);
                areas.add(new Drawing(peak(runs, top), plot -> {
                    for (List<T> run : runs) {
                        plot.fillBetween(
                                plot.xs(columns.points(), run),
                                plot.ys(run, top),
                                plot.ys(run, bottom),
                                upToHere.getLast().colour(),
                                0.8);
                    }
                }));
            }
            return new Drawing(
                    areas.stream().mapToDouble(Drawing::peak).max().orElse(0),
                    plot -> areas.forEach(area -> area.paint().accept(plot)));
        };
    }

    /** Shades the gap between two series in the colour of whichever is higher. */
    public static <T> Layer<T> gap(Series<T> one, Series<T> other, double opacity) {
        return (columns, shown) -> {
            if (!shown.test(one) || !shown.test(other)) {
                return Drawing.NOTHING;
            }
            List<List<T>> runs = columns.runs(Map.entry(one, other), point -> one.of(point) - other.of(point));
            return new Drawing(0, plot -> {
                for (List<T> run : runs) {
                    double[] xs = plot.xs(columns.points(), run);
                    double[] ones = plot.ys(run, one.value());
                    double[] others = plot.ys(run, other.value());
                    shadeExcess(plot, xs, ones, others, one.colour(), opacity);
                    shadeExcess(plot, xs, others, ones, other.colour(), opacity);
                }
            });
        };
    }

    /** Fills where the first line is above the second, with a corner at each crossing. */
    private static void shadeExcess(
            Plot plot, double[] xs, double[] ys, double[] others, String colour, double opacity) {
        double[] x = new double[2 * xs.length - 1];
        double[] top = new double[x.length];
        double[] bottom = new double[x.length];
        for (int index = 0; index < xs.length; index++) {
            x[2 * index] = xs[index];
            top[2 * index] = Math.min(ys[index], others[index]);
            bottom[2 * index] = others[index];
            if (index > 0) {
                double before = ys[index - 1] - others[index - 1];
                double after = ys[index] - others[index];
                double part = before * after < 0 ? before / (before - after) : 0;
                int corner = 2 * index - 1;
                x[corner] = xs[index - 1] + part * (xs[index] - xs[index - 1]);
                bottom[corner] = others[index - 1] + part * (others[index] - others[index - 1]);
                top[corner] = part == 0 ? top[corner - 1] : bottom[corner];
            }
        }
        plot.fillBetween(x, top, bottom, colour, opacity);
    }

    /** A dashed line from a value now down to zero at a later time. */
    public static <T> Layer<T> projection(Series<T> series, double value, TimeRange during) {
        String colour = series.colour();
        return (columns, shown) -> !shown.test(series)
                ? Drawing.NOTHING
                : new Drawing(columns.range().contains(during.from()) ? value : 0, plot -> {
                    double left = plot.x(during.from());
                    double[] xs = {left, plot.x(during.to())};
                    double[] ys = {plot.y(value), plot.y(0)};
                    plot.fillBetween(xs, ys, new double[] {plot.y(0), plot.y(0)}, colour, 0.14);
                    plot.dashed(xs[0], ys[0], xs[1], ys[1], colour);
                    plot.bracket("projected", left, plot.right());
                });
    }

    /** A level to stay under. One far above the data is only named, since it would flatten the lines. */
    public static <T> Layer<T> target(double value, String label) {
        return (_, _) -> new Drawing(0, value, plot -> {
            boolean inView = plot.y(value) >= plot.top() - 0.5;
            double y = inView ? Math.floor(plot.y(value)) + 0.5 : plot.top() + plot.em();
            if (inView) {
                plot.dashed(plot.left(), y, plot.right(), y, Palette.LIMIT);
            }
            // The marks of actions and alerts lie along the top.
            plot.tag(inView ? label : label + " ↑", Math.max(y, plot.top() + plot.em()), Palette.LIMIT);
        });
    }

    private static <T> ToDoubleFunction<T> sum(List<Series<T>> series) {
        return series.stream()
                .map(Series::value)
                .reduce((lower, upper) -> point -> lower.applyAsDouble(point) + upper.applyAsDouble(point))
                .orElse(_ -> Double.NaN);
    }

    private static <T> double peak(List<List<T>> runs, ToDoubleFunction<T> measure) {
        return runs.stream().flatMap(List::stream).mapToDouble(measure).max().orElse(0);
    }
}
