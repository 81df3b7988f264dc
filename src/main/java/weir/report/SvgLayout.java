package weir.report;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.scale.TimeRange;
import weir.scale.TimeTicks;
import weir.scale.ValueAxis;

/** A chart's pixel positions, for the template {@code chart.svg}. They are text, so that no locale adds commas. */
record SvgLayout(
        ChartData chart,
        int width,
        int right,
        int middle,
        List<Tick> columns,
        List<Tick> rows,
        List<Stroke> strokes,
        List<Tick> marks,
        @Nullable Tick level) {
    /** A moment to point out on a chart over time. */
    record Mark(long millis, String label) {}

    record Tick(String at, String label) {}

    record Stroke(ChartData.Line line, String path) {}

    private static final int LEFT = 56;
    private static final int TOP = 14;
    private static final int BOTTOM = 164;
    private static final int PIXELS_PER_TICK = 80;
    private static final int PIXELS_PER_LETTER = 7;

    static SvgLayout of(ChartData chart, int width, ZoneId zone, List<Mark> marks) {
        int right = width - 24;
        ValueAxis up = chart.up();
        DoubleUnaryOperator y = value -> BOTTOM - (BOTTOM - TOP) * value / up.end();
        DoubleUnaryOperator x;
        List<Tick> columns;
        if (chart.across() == null) {
            TimeRange range = chart.range();
            x = time -> LEFT + (right - LEFT) * (time - range.from()) / range.length();
            columns = TimeTicks.of(range, zone, width / PIXELS_PER_TICK).stream()
                    .map(tick -> new Tick(at(x, (double) tick.millis()), tick.label()))
                    .toList();
        } else {
            ValueAxis along = chart.along();
            x = count -> LEFT + (right - LEFT) * count / along.end();
            columns = ticks(along, x);
        }
        List<Stroke> strokes = new ArrayList<>();
        for (int line = 0; line < chart.lines().size(); line++) {
            strokes.add(new Stroke(chart.lines().get(line), path(chart, line, x, y)));
        }
        ChartData.Level level = chart.level();
        return new SvgLayout(
                chart,
                width,
                right,
                (LEFT + right) / 2,
                columns,
                ticks(up, y),
                strokes,
                placed(marks, x),
                level == null ? null : new Tick(at(y, level.value()), level.label()));
    }

    /** A mark that would overprint the one before it has no label. */
    private static List<Tick> placed(List<Mark> marks, DoubleUnaryOperator x) {
        List<Tick> placed = new ArrayList<>();
        double free = Double.NEGATIVE_INFINITY;
        for (Mark mark :
                marks.stream().sorted(Comparator.comparingLong(Mark::millis)).toList()) {
            double at = x.applyAsDouble((double) mark.millis());
            placed.add(new Tick(at(x, (double) mark.millis()), at < free ? "" : mark.label()));
            free = at < free ? free : at + PIXELS_PER_LETTER * (mark.label().length() + 0.5);
        }
        return placed;
    }

    private static List<Tick> ticks(ValueAxis axis, DoubleUnaryOperator place) {
        return IntStream.rangeClosed(0, axis.steps())
                .mapToObj(tick ->
                        new Tick(at(place, tick * axis.step()), axis.unit().tick(tick * axis.step())))
                .toList();
    }

    /** Each unbroken run starts with a stroke of no length, so that a lone point is drawn as a dot. */
    private static String path(ChartData chart, int line, DoubleUnaryOperator x, DoubleUnaryOperator y) {
        StringBuilder path = new StringBuilder();
        boolean joined = false;
        for (ChartData.Row row : chart.rows()) {
            double value = row.values().get(line);
            if (Double.isFinite(value)) {
                String point = at(x, row.x()) + " " + at(y, value);
                path.append(joined ? "L" + point : "M" + point + "h0");
            }
            joined = Double.isFinite(value) && !chart.lines().get(line).dotted();
        }
        return path.toString();
    }

    private static String at(DoubleUnaryOperator place, double value) {
        return String.format(Locale.ROOT, "%.1f", place.applyAsDouble(value));
    }
}
