package weir.capacity;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Mean arrival rates by local weekday and hour. When the clocks go back, both passes of the hour count. */
public final class HeatMap {
    public static final int HOURS = 24;
    /** In every time zone, hours begin and clocks change on a UTC quarter hour. */
    private static final long QUARTER_HOUR_MILLIS = 900_000;

    private final double[] jobs = new double[7 * HOURS];
    private final double[] seconds = new double[7 * HOURS];

    HeatMap(Trace trace, ZoneId zone) {
        for (TraceStep step : trace.steps()) {
            for (long from = step.from(); from < step.to(); ) {
                long to = Math.min(step.to(), (Math.floorDiv(from, QUARTER_HOUR_MILLIS) + 1) * QUARTER_HOUR_MILLIS);
                double share = (double) (to - from) / (step.to() - step.from());
                ZonedDateTime time = Instant.ofEpochMilli(from).atZone(zone);
                int cell = cell(time.getDayOfWeek(), time.getHour());
                jobs[cell] += share * step.arrived();
                seconds[cell] += share * step.seconds();
                from = to;
            }
        }
    }

    /** Mean jobs a second; NaN where nothing is on record. */
    public double rate(DayOfWeek day, int hour) {
        return jobs[cell(day, hour)] / seconds(day, hour);
    }

    /** The time on record for that hour. */
    public double seconds(DayOfWeek day, int hour) {
        return seconds[cell(day, hour)];
    }

    public boolean isComplete() {
        return Arrays.stream(seconds).allMatch(time -> time > 0);
    }

    public double peak() {
        return IntStream.range(0, jobs.length)
                .filter(cell -> seconds[cell] > 0)
                .mapToDouble(cell -> jobs[cell] / seconds[cell])
                .max()
                .orElse(0);
    }

    private static int cell(DayOfWeek day, int hour) {
        return (day.getValue() - 1) * HOURS + hour;
    }
}
