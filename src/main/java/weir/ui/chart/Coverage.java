package weir.ui.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import javafx.scene.text.TextAlignment;
import weir.scale.TimeRange;

/** Marks a chart's time ranges that have no data or were reconstructed from timestamps, and the present moment. */
record Coverage(List<TimeRange> unknown, List<TimeRange> reconstructed, long simulatedUntil, long now) {
    /** The newest point trails the present by a poll or so, which is no gap. */
    private static final long MAX_LAG_MILLIS = 3_000;

    static <T> Coverage of(PixelColumns<T> columns, Predicate<T> known, long now) {
        ChartPoints<T> points = columns.points();
        List<TimeRange> unknown = new ArrayList<>();
        List<TimeRange> reconstructed = new ArrayList<>();
        ToDoubleFunction<T> reconstructedFlag = point -> points.reconstructed().test(point) ? 1 : 0;
        long knownUntil = columns.range().from();
        for (List<T> run : columns.runs(
                Coverage.class, point -> known.test(point) ? reconstructedFlag.applyAsDouble(point) : Double.NaN)) {
            if (points.millis(run.getFirst()) > knownUntil) {
                unknown.add(new TimeRange(knownUntil, points.millis(run.getFirst())));
            }
            knownUntil = points.millis(run.getLast());
            for (int start = 0; start < run.size(); start++) {
                int end = start;
                while (end < run.size() && points.reconstructed().test(run.get(end))) {
                    end++;
                }
                if (end > start) {
                    T last = run.get(Math.min(end, run.size() - 1));
                    reconstructed.add(new TimeRange(points.millis(run.get(start)), points.millis(last)));
                    start = end;
                }
            }
        }
        if (knownUntil < Math.min(now - MAX_LAG_MILLIS, columns.range().to())) {
            unknown.add(new TimeRange(knownUntil, now));
        }
        return new Coverage(unknown, reconstructed, points.simulatedUntil(), now);
    }

    void draw(Plot plot) {
        if (plot.range().contains(now) && plot.fits("now", plot.right() - plot.x(now))) {
            plot.band(plot.x(now), 1, Palette.AXIS);
            plot.text("now", plot.x(now) + plot.em() / 3, plot.top() + 0.7 * plot.em(), TextAlignment.LEFT);
        }
        for (TimeRange gap : unknown) {
            double from = Math.max(plot.left(), plot.x(gap.from()));
            double to = Math.min(plot.right(), plot.x(gap.to()));
            if (to > from) {
                plot.band(from, to - from, Palette.SHADE);
                if (plot.fits("no data", to - from)) {
                    plot.text("no data", (from + to) / 2, (plot.top() + plot.bottom()) / 2, TextAlignment.CENTER);
                }
            }
        }
        for (TimeRange past : reconstructed) {
            double from = Math.max(plot.left(), plot.x(past.from()));
            double to = Math.floor(plot.x(past.to())) + 0.5;
            double split = Math.max(from, Math.min(to, plot.x(simulatedUntil)));
            plot.bracket("simulated", from, split);
            plot.bracket("reconstructed", split, to);
            plot.dashed(to, plot.top(), to, plot.bottom(), Palette.AXIS);
        }
    }
}
