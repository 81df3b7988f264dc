package weir.model;

import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads lengths of time as people type them: "90s", "1h30m", "2 days", "1.5 h". */
public final class Durations {
    /** A comma before three digits could be a decimal one or mark thousands, so it is refused. */
    private static final Pattern PART = Pattern.compile(
            "\\G\\s*(\\d{1,9}(?:\\.\\d{1,9}|,\\d{1,2})?)\\s*(ms|s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)(?![a-z])");

    private static final Duration MAX_DURATION = Duration.ofDays(36_500);

    private Durations() {}

    public static Duration parse(String typed) {
        String text = typed.strip().toLowerCase(Locale.ROOT);
        Matcher part = PART.matcher(text);
        double millis = 0;
        int end = 0;
        while (part.find()) {
            millis += Double.parseDouble(part.group(1).replace(',', '.'))
                    * (part.group(2).equals("ms")
                            ? 1
                            : 1000 * seconds(part.group(2).charAt(0)));
            end = part.end();
        }
        if (end == 0 || end < text.length() || millis > MAX_DURATION.toMillis()) {
            throw new UsageException(
                    "\"" + typed
                            + "\" is not a length of time. Give a number and a unit, such as 90s, 15m, 1h30m or 7d, up to 100 years.");
        }
        return Duration.ofMillis(Math.round(millis));
    }

    private static double seconds(char unit) {
        return switch (unit) {
            case 's' -> 1;
            case 'm' -> 60;
            case 'h' -> 3600;
            case 'd' -> 86_400;
            default -> 7 * 86_400;
        };
    }
}
