package weir.jobs;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAdjusters;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weir.model.Durations;
import weir.model.UsageException;
import weir.scale.TimeRange;

/** Reads a past moment as people type one. A day with no time means its start. */
public final class TimeParser {
    private static final int MAX_LENGTH = 80;
    private static final Pattern CLOCK = Pattern.compile("(?:^|,? at |,? |(?<=\\d)t)(\\d{1,2})(?=:| ?[ap]m)"
            + "(?::(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9}))?)?)? ?([ap]m)? ?(z|utc|gmt|[+-]\\d\\d(?::?\\d\\d)?)?$");
    private static final Pattern YEAR_FIRST = Pattern.compile("(\\d{4})[-/.](\\d{1,2})[-/.](\\d{1,2})");
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d{1,2})[-/.](\\d{1,2})[-/.](\\d{4})");
    private static final Pattern NAMED_MONTH = Pattern.compile(
            "(?:(\\d{1,2})(?:st|nd|rd|th|\\.)? ([a-z]+)\\.?|([a-z]+)\\.? (\\d{1,2})(?:st|nd|rd|th)?)(?:,? (\\d{4}))?");

    private final String typed;
    private final Instant now;
    private final ZoneId zone;

    private TimeParser(String typed, Instant now, ZoneId zone) {
        this.typed = typed.strip();
        this.now = now;
        this.zone = zone;
    }

    /**
     * Reads the two ends of a past range. An end that lies ahead is taken as now.
     *
     * @throws UsageException if either is no time, or the range is empty
     */
    public static TimeRange range(String since, String until, Instant now, ZoneId zone) {
        TimeRange range = new TimeRange(
                parse(since, now, zone).toEpochMilli(),
                Math.min(now.toEpochMilli(), parse(until, now, zone).toEpochMilli()));
        if (range.length() <= 0) {
            throw new UsageException(
                    "The range must begin in the past and before it ends, unlike " + range.describe(zone) + ".");
        }
        return range;
    }

    /**
     * Reads "2h", "3 days ago", "tuesday", "yesterday 09:00", "4 Jan" or an ISO date or time.
     *
     * @param now the database's clock
     * @param zone the zone in which times are shown
     * @throws UsageException if the text is no time, or could be two
     */
    public static Instant parse(String text, Instant now, ZoneId zone) {
        TimeParser time = new TimeParser(text, now, zone);
        String clean = text.replaceAll("[\\s\\p{Z}]+", " ").strip().toLowerCase(Locale.ROOT);
        if (clean.isEmpty() || clean.length() > MAX_LENGTH) {
            throw time.unreadable();
        }
        try {
            return clean.equals("now") ? now : time.ago(clean).orElseGet(() -> time.moment(clean));
        } catch (DateTimeException impossible) {
            throw new UsageException("\"" + time.typed + "\" is not on the calendar or the clock. Check its numbers.");
        }
    }

    private Optional<Instant> ago(String text) {
        String length =
                text.replaceAll("^(-|last |past )| ago$|,| and", "").replaceFirst("^(an? |(?=hour$|day$|week$))", "1 ");
        try {
            return Optional.of(now.minus(Durations.parse(length)));
        } catch (UsageException notALength) {
            return Optional.empty();
        }
    }

    private Instant moment(String text) {
        Matcher clock = CLOCK.matcher(text);
        if (!clock.find()) {
            return day(text).atStartOfDay(zone).toInstant();
        }
        LocalDateTime local = day(text.substring(0, clock.start())).atTime(timeOfDay(clock));
        String offset = clock.group(6);
        if (offset != null) {
            return local.toInstant(offset.matches("[a-z]+") ? ZoneOffset.UTC : ZoneOffset.of(offset));
        }
        List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
        if (offsets.size() > 1) {
            throw new UsageException("\"" + typed + "\" happened twice in " + zone + ", as the clocks went back. Add "
                    + offsets.getFirst() + " or " + offsets.getLast() + ".");
        }
        return local.atZone(zone).toInstant();
    }

    private LocalTime timeOfDay(Matcher clock) {
        int hour = number(clock, 1);
        if (clock.group(5) != null) {
            if (hour > 12) {
                throw unreadable();
            }
            hour = hour % 12 + (clock.group(5).equals("pm") ? 12 : 0);
        }
        int nanos = clock.group(4) == null ? 0 : Integer.parseInt((clock.group(4) + "00000000").substring(0, 9));
        return LocalTime.of(hour, number(clock, 2), number(clock, 3), nanos);
    }

    private LocalDate day(String text) {
        LocalDate today = LocalDate.ofInstant(now, zone);
        if (text.isEmpty() || text.equals("today")) {
            return today;
        }
        if (text.equals("yesterday")) {
            return today.minusDays(1);
        }
        Optional<DayOfWeek> weekday = named(DayOfWeek.values(), text.replaceFirst("^last ", ""));
        if (weekday.isPresent()) {
            return today.with(
                    text.startsWith("last ")
                            ? TemporalAdjusters.previous(weekday.get())
                            : TemporalAdjusters.previousOrSame(weekday.get()));
        }
        Matcher date = YEAR_FIRST.matcher(text);
        if (date.matches()) {
            return LocalDate.of(number(date, 1), number(date, 2), number(date, 3));
        }
        if (date.usePattern(YEAR_LAST).matches()) {
            return eitherOrder(number(date, 1), number(date, 2), number(date, 3));
        }
        if (date.usePattern(NAMED_MONTH).matches()) {
            boolean dayFirst = date.group(1) != null;
            Month month = named(Month.values(), date.group(dayFirst ? 2 : 3)).orElseThrow(this::unreadable);
            int day = number(date, dayFirst ? 1 : 4);
            if (date.group(5) != null) {
                return LocalDate.of(number(date, 5), month, day);
            }
            LocalDate thisYear = LocalDate.of(today.getYear(), month, day);
            return thisYear.isAfter(today) ? thisYear.minusYears(1) : thisYear;
        }
        throw unreadable();
    }

    private LocalDate eitherOrder(int first, int second, int year) {
        if (first != second && first <= 12 && second <= 12) {
            throw new UsageException("\"" + typed + "\" could be " + LocalDate.of(year, second, first) + " or "
                    + LocalDate.of(year, first, second) + ". Write the one that you mean, year first.");
        }
        return LocalDate.of(year, Math.min(first, second), Math.max(first, second));
    }

    private static <T extends Enum<T>> Optional<T> named(T[] values, String word) {
        return Arrays.stream(values)
                .filter(value -> word.length() >= 3 && value.name().startsWith(word.toUpperCase(Locale.ROOT)))
                .findFirst();
    }

    private static int number(Matcher matcher, int group) {
        return matcher.group(group) == null ? 0 : Integer.parseInt(matcher.group(group));
    }

    private UsageException unreadable() {
        return new UsageException("\"" + typed.substring(0, Math.min(typed.length(), MAX_LENGTH))
                + "\" is not a time. Write it like 2h, 3 days ago, tuesday, yesterday 09:00 or 2027-01-04 09:00.");
    }
}
