package weir.report;

import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import weir.capacity.Burst;
import weir.capacity.HeatMap;
import weir.capacity.Interval;
import weir.capacity.Review;
import weir.report.Table.Column;

/** The parts of a review as CSV. */
public final class Tables {
    private Tables() {}

    /** Every series, a row for each interval on record. */
    public static Table<Interval> series(Review review) {
        return new Table<>(
                review.trace().intervals(),
                List.of(
                        Column.time("time", Interval::from, review.zone()),
                        Column.number("seconds", Interval::seconds),
                        new Column<>("origin", interval -> Words.origin(interval.origin())),
                        Column.number("arrived", Interval::arrived),
                        Column.number("completed", Interval::completed),
                        Column.number("arrivals_per_s", Interval::arrivalRate),
                        Column.number("completions_per_s", Interval::completionRate),
                        Column.number("extra_attempts", Interval::extraAttempts),
                        Column.number("mean_backlog", Interval::backlog),
                        Column.number("peak_backlog", Interval::peakBacklog),
                        Column.number("running", Interval::running),
                        Column.number("oldest_wait_s", Interval::oldestWait)));
    }

    public static Table<Burst> bursts(Review review) {
        List<Column<Burst>> columns = new ArrayList<>();
        columns.add(Column.time("Began", Burst::from, review.zone()));
        for (BurstMeasure measure : BurstMeasure.values()) {
            columns.add(Column.number(Figure.heading(measure.heading(), measure.unit()), measure::of));
        }
        columns.add(new Column<>("Cut off", Burst::isCutOff));
        columns.add(new Column<>("Origin", burst -> Words.origin(burst.origin())));
        columns.add(new Column<>("Tenants", Words::tenants));
        return new Table<>(review.bursts(), columns);
    }

    public static Table<DayOfWeek> heatMap(HeatMap map) {
        List<Column<DayOfWeek>> columns = new ArrayList<>();
        columns.add(new Column<>("Arrivals (jobs/s)", Words::day));
        for (int hour = 0; hour < HeatMap.HOURS; hour++) {
            int column = hour;
            columns.add(Column.number(String.format(Locale.ROOT, "%02d:00", hour), day -> map.rate(day, column)));
        }
        return new Table<>(List.of(DayOfWeek.values()), columns);
    }
}
