package weir.ui.breakdown;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import weir.history.DetailedRange.Point;
import weir.history.Tally.Peaks;
import weir.model.Moves;
import weir.scale.ChartUnit;
import weir.ui.chart.ChartPoints;
import weir.ui.chart.Layers;
import weir.ui.chart.Series;
import weir.ui.chart.TimeChart;
import weir.ui.chart.TimeView;
import weir.ui.kit.Card;

/** One place over time. */
final class PlaceChart extends Card {
    private final List<Series<Point>> series;
    private final TimeChart<Point> chart;

    private PlaceChart(String title, TimeView view, ChartUnit unit, List<Series<Point>> series) {
        super(title);
        this.series = series;
        chart = new TimeChart<>(title, view, unit, series);
        setBody(chart);
    }

    static PlaceChart flow(TimeView view) {
        return new PlaceChart(
                "Flow",
                view,
                ChartUnit.RATE,
                List.of(
                        new Series<>("In", "-color-queued", rate(Moves::arrived), "New jobs a second."),
                        new Series<>(
                                "Out", "-color-done", rate(Moves::completed), "Jobs a second that a worker ended."),
                        new Series<>(
                                "Failed",
                                "-color-failed",
                                rate(Moves::attemptsFailed),
                                "Attempts a second that failed, for good or not.")));
    }

    static PlaceChart jobs(TimeView view) {
        return new PlaceChart(
                "Jobs",
                view,
                ChartUnit.COUNT,
                List.of(
                        new Series<>("Waiting", "-color-queued", peak(Peaks::backlog), "The most in each step."),
                        new Series<>("Running", "-color-running", peak(Peaks::running), "The most in each step."),
                        new Series<>(
                                "Backing off", "-color-scheduled", peak(Peaks::backingOff), "The most in each step.")));
    }

    private static ToDoubleFunction<Point> rate(ToLongFunction<Moves> moves) {
        return point -> point.tally() != null
                ? (double) moves.applyAsLong(point.tally().moves()) / point.seconds()
                : Double.NaN;
    }

    static ToDoubleFunction<Point> peak(ToLongFunction<Peaks> count) {
        return point -> {
            long peak = point.tally() == null
                    ? Peaks.UNKNOWN
                    : count.applyAsLong(point.tally().peaks());
            return peak == Peaks.UNKNOWN ? Double.NaN : (double) peak;
        };
    }

    void show(List<Point> points) {
        chart.show(
                new ChartPoints<>(points, Point::millis, _ -> false),
                series.stream().map(Layers::line).toList());
    }
}
