package weir.report;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.report.CsvTable.Column;
import weir.scale.ChartUnit;
import weir.scale.TimeRange;
import weir.scale.ValueAxis;

/**
 * What a chart shows, for the screen, the page and CSV alike.
 *
 * @param across what the horizontal axis counts; null if it is time, in epoch milliseconds
 * @param rows from left to right
 */
public record ChartData(
        String title,
        @Nullable String across,
        ChartUnit unit,
        List<Line> lines,
        List<Row> rows,
        @Nullable Level level) {

    /** Axes reach this far past the highest value, to keep it off the edge. */
    private static final double AXIS_MARGIN = 1.05;

    /** One series. Its colour is named by a job state's word, which both the page's and the window's styles know. */
    public record Line(String name, String colour, boolean dotted) {}

    /** One value for each line. NaN is unknown. */
    public record Row(double x, List<Double> values) {
        Row(double x, Double... values) {
            this(x, List.of(values));
        }
    }

    /** A value marked across the chart. */
    public record Level(double value, String label) {}

    public boolean isEmpty() {
        return known().findAny().isEmpty();
    }

    public ValueAxis up() {
        return ValueAxis.reaching(AXIS_MARGIN * known().reduce(level == null ? 0 : level.value(), Math::max), unit, 5);
    }

    /** The horizontal axis, if it shows a count. */
    public ValueAxis along() {
        return ValueAxis.reaching(AXIS_MARGIN * rows.getLast().x(), ChartUnit.COUNT, 8);
    }

    /** The horizontal axis, if it shows time. */
    public TimeRange range() {
        long from = (long) rows.getFirst().x();
        return new TimeRange(from, Math.max(from + 1000, (long) rows.getLast().x()));
    }

    private Stream<Double> known() {
        return rows.stream().flatMap(row -> row.values().stream()).filter(Double::isFinite);
    }

    public CsvTable<Row> table(ZoneId zone) {
        List<Column<Row>> columns = new ArrayList<>();
        columns.add(across == null ? Column.time("Time", row -> (long) row.x(), zone) : Column.number(across, Row::x));
        IntStream.range(0, lines.size())
                .forEach(index -> columns.add(Column.number(
                        heading(lines.get(index).name(), unit),
                        row -> row.values().get(index))));
        return new CsvTable<>(rows, columns);
    }

    /** A series' name with its unit, for CSV, where values are bare numbers. */
    public static String heading(String name, ChartUnit unit) {
        return switch (unit) {
            case COUNT -> name;
            case RATE -> name + " (jobs/s)";
            case SECONDS -> name + " (s)";
        };
    }
}
