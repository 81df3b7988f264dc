package weir.report;

import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import weir.capacity.Burst;
import weir.capacity.CapacityReview;
import weir.capacity.HeatMap;
import weir.capacity.TraceStep;
import weir.report.CsvTable.Column;

/** The parts of a review as CSV. */
public final class ReviewCsv {
    private ReviewCsv() {}

    /** Every series, with a row for each step on record. */
    public static CsvTable<TraceStep> series(CapacityReview review) {
        return new CsvTable<>(
                review.recorded().steps(),
                List.of(
                        Column.time("time", TraceStep::from, review.zone()),
                        Column.number("seconds", TraceStep::seconds),
                        new Column<>("origin", step -> ReviewWording.origin(step.origin())),
                        Column.number("arrived", TraceStep::arrived),
                        Column.number("completed", TraceStep::completed),
                        Column.number("arrivals_per_s", TraceStep::arrivalRate),
                        Column.number("completions_per_s", TraceStep::completionRate),
                        Column.number("extra_attempts", TraceStep::extraAttempts),
                        Column.number("mean_backlog", TraceStep::backlog),
                        Column.number("peak_backlog", TraceStep::peakBacklog),
                        Column.number("running", TraceStep::running),
                        Column.number("oldest_wait_s", TraceStep::oldestWait),
                        Column.number("failed_attempts", TraceStep::failedAttempts),
                        Column.number("returned", TraceStep::returned),
                        Column.number("removed", TraceStep::removed)));
    }

    public static CsvTable<Burst> bursts(CapacityReview review) {
        List<Column<Burst>> columns = new ArrayList<>();
        columns.add(Column.time("Began", Burst::from, review.zone()));
        for (BurstMeasure measure : BurstMeasure.values()) {
            columns.add(Column.number(ChartData.heading(measure.heading(), measure.unit()), measure::of));
        }
        columns.add(new Column<>("Cut off", Burst::isCutOff));
        columns.add(new Column<>("Origin", burst -> ReviewWording.origin(burst.origin())));
        columns.add(new Column<>("Tenants", ReviewWording::tenants));
        return new CsvTable<>(review.bursts(), columns);
    }

    public static CsvTable<DayOfWeek> heatMap(HeatMap map) {
        List<Column<DayOfWeek>> columns = new ArrayList<>();
        columns.add(new Column<>("Arrivals (jobs/s)", ReviewWording::day));
        for (int hour = 0; hour < HeatMap.HOURS; hour++) {
            int column = hour;
            columns.add(Column.number(String.format(Locale.ROOT, "%02d:00", hour), day -> map.rate(day, column)));
        }
        return new CsvTable<>(List.of(DayOfWeek.values()), columns);
    }
}
