package weir.capacity;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Arrivals by weekday and hour on the wall clock. An hour that the clocks repeat counts twice, jobs and time alike. */
public final class HeatMap {
    public static final int HOURS = 24;
    /** Every zone's hours begin, and its clocks change, on a quarter hour. */
    private static final long QUARTER = 900_000;

    private final double[] jobs = new double[7 * HOURS];
    private final double[] seconds = new double[7 * HOURS];

    HeatMap(Trace trace, ZoneId zone) {
        for (TraceStep interval : trace.intervals()) {
            for (long from = interval.from(); from < interval.to(); ) {
                long to = Math.min(interval.to(), (Math.floorDiv(from, QUARTER) + 1) * QUARTER);
                double share = (double) (to - from) / (interval.to() - interval.from());
                ZonedDateTime time = Instant.ofEpochMilli(from).atZone(zone);
                int cell = cell(time.getDayOfWeek(), time.getHour());
                jobs[cell] += share * interval.arrived();
                seconds[cell] += share * interval.seconds();
                from = to;
            }
        }
    }

    /** Mean jobs a second; NaN where nothing is on record. */
    public double rate(DayOfWeek day, int hour) {
        return jobs[cell(day, hour)] / seconds(day, hour);
    }

    /** How much time the mean is of. */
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
