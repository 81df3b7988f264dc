package weir.scale;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;

/** The ticks of a time axis. They fall on round local times, also across a change of the clocks. */
public final class TimeTicks {
    public record Tick(long millis, String label) {}

    private static final long DAY = 86_400;

    private TimeTicks() {}

    public static List<Tick> of(TimeRange range, ZoneId zone, int maxTicks) {
        double shortest = range.length() / 1000.0 / Math.max(1, maxTicks);
        for (double step : ChartUnit.ROUND_SECONDS) {
            if (step >= Math.max(1, shortest) && step < DAY) {
                return withinDays(range, zone, (long) step);
            }
        }
        return ofDays(range, zone, shortest / DAY);
    }

    private static List<Tick> withinDays(TimeRange range, ZoneId zone, long step) {
        // Every zone's offset is a multiple of five minutes, so stepping by this much meets every round local time.
        long stride = Math.min(step, step % 300 == 0 ? 300 : 60);
        String clock = step < 60 ? "HH:mm:ss" : "HH:mm";
        return LongStream.rangeClosed(
                        Math.ceilDiv(range.from(), stride * 1000), Math.floorDiv(range.to(), stride * 1000))
                .mapToObj(count -> Instant.ofEpochSecond(count * stride).atZone(zone))
                .filter(time -> time.toLocalTime().toSecondOfDay() % step == 0)
                .map(time ->
                        tick(time, time.toLocalTime().equals(LocalTime.MIDNIGHT) ? "d MMM" : clock + zoneIfTwice(time)))
                .toList();
    }

    private static List<Tick> ofDays(TimeRange range, ZoneId zone, double shortestDays) {
        return at(range.from(), zone)
                .toLocalDate()
                .datesUntil(at(range.to(), zone).toLocalDate().plusDays(1))
                .filter(day -> hasTick(day, shortestDays))
                .map(day -> tick(day.atStartOfDay(zone), shortestDays <= 7 ? "d MMM" : "MMM uuuu"))
                .filter(tick -> range.contains(tick.millis()))
                .toList();
    }

    /** Ticks fall on every day, every other day, Mondays, or the first day of each month, quarter or year. */
    private static boolean hasTick(LocalDate day, double shortestDays) {
        if (shortestDays <= 2) {
            return shortestDays <= 1 || day.toEpochDay() % 2 == 0;
        }
        if (shortestDays <= 7) {
            return day.getDayOfWeek() == DayOfWeek.MONDAY;
        }
        if (shortestDays <= 30) {
            return day.getDayOfMonth() == 1;
        }
        return shortestDays <= 91 ? day.get(IsoFields.DAY_OF_QUARTER) == 1 : day.getDayOfYear() == 1;
    }

    /** A time in full, for the crosshair. */
    public static String moment(long millis, ZoneId zone) {
        ZonedDateTime time = at(millis, zone);
        return tick(time, "EEE d MMM, HH:mm:ss" + zoneIfTwice(time)).label();
    }

    /** The hour before the clocks go back comes twice, and only the zone's name tells the two apart. */
    private static String zoneIfTwice(ZonedDateTime time) {
        return time.getZone().getRules().getValidOffsets(time.toLocalDateTime()).size() > 1 ? " zzz" : "";
    }

    private static ZonedDateTime at(long millis, ZoneId zone) {
        return Instant.ofEpochMilli(millis).atZone(zone);
    }

    private static Tick tick(ZonedDateTime time, String pattern) {
        return new Tick(
                time.toInstant().toEpochMilli(),
                DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).format(time));
    }
}
