package weir.report;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.scale.TimeRange;
import weir.scale.TimeTicks;
import weir.scale.ValueAxis;

/** A figure laid out for {@code figure.svg}. Positions are text, so that no locale puts commas in them. */
record SvgLayout(
        ChartData figure,
        int width,
        int right,
        int middle,
        List<Tick> columns,
        List<Tick> rows,
        List<Stroke> strokes,
        @Nullable Tick level) {

    record Tick(String at, String label) {}

    record Stroke(ChartData.Line line, String path) {}

    private static final int LEFT = 56;
    private static final int TOP = 14;
    private static final int BOTTOM = 164;
    private static final int PIXELS_A_TICK = 80;

    static SvgLayout of(ChartData figure, int width, ZoneId zone) {
        int right = width - 24;
        ValueAxis up = figure.up();
        DoubleUnaryOperator y = value -> BOTTOM - (BOTTOM - TOP) * value / up.end();
        DoubleUnaryOperator x;
        List<Tick> columns;
        if (figure.across() == null) {
            TimeRange range = figure.range();
            x = time -> LEFT + (right - LEFT) * (time - range.from()) / range.length();
            columns = TimeTicks.of(range, zone, width / PIXELS_A_TICK).stream()
                    .map(tick -> new Tick(at(x, (double) tick.millis()), tick.label()))
                    .toList();
        } else {
            ValueAxis along = figure.along();
            x = count -> LEFT + (right - LEFT) * count / along.end();
            columns = ticks(along, x);
        }
        List<Stroke> strokes = new ArrayList<>();
        for (int line = 0; line < figure.lines().size(); line++) {
            strokes.add(new Stroke(figure.lines().get(line), path(figure, line, x, y)));
        }
        ChartData.Level level = figure.level();
        return new SvgLayout(
                figure,
                width,
                right,
                (LEFT + right) / 2,
                columns,
                ticks(up, y),
                strokes,
                level == null ? null : new Tick(at(y, level.value()), level.label()));
    }

    private static List<Tick> ticks(ValueAxis axis, DoubleUnaryOperator place) {
        return IntStream.rangeClosed(0, axis.steps())
                .mapToObj(tick ->
                        new Tick(at(place, tick * axis.step()), axis.unit().tick(tick * axis.step())))
                .toList();
    }

    /** Each piece opens with a stroke of no length, whose round cap is a dot. */
    private static String path(ChartData figure, int line, DoubleUnaryOperator x, DoubleUnaryOperator y) {
        StringBuilder path = new StringBuilder();
        boolean joined = false;
        for (ChartData.Row row : figure.rows()) {
            double value = row.values().get(line);
            if (Double.isFinite(value)) {
                String point = at(x, row.x()) + " " + at(y, value);
                path.append(joined ? "L" + point : "M" + point + "h0");
            }
            joined = Double.isFinite(value) && !figure.lines().get(line).dotted();
        }
        return path.toString();
    }

    private static String at(DoubleUnaryOperator place, double value) {
        return String.format(Locale.ROOT, "%.1f", place.applyAsDouble(value));
    }
}
