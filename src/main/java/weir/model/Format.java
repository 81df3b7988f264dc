package weir.model;

import java.util.Locale;

/** Numbers and durations for people, spelled the same in the window and on the command line. */
public final class Format {
    private Format() {}

    public static String count(long value) {
        return String.format(locale(), "%,d", value);
    }

    /** Marks a count that is only close. */
    public static String count(Count count) {
        return (count.exact() ? "" : "≈") + count(count.value());
    }

    /** Such as "1 job" and "1,200 jobs". */
    public static String counted(long value, String noun) {
        return count(value) + " " + noun + (value == 1 ? "" : "s");
    }

    /** Jobs a second, with no more digits than mean something. */
    public static String rate(double perSecond) {
        int decimals = perSecond >= 9.95 || perSecond == 0 ? 0 : perSecond >= 0.095 ? 1 : 2;
        return String.format(locale(), "%,." + decimals + "f/s", perSecond);
    }

    /** The two largest units, such as "3m 12s" and "2d 4h". */
    public static String duration(double seconds) {
        if (seconds > 0 && seconds < 0.95) {
            return String.format(locale(), "%.1fs", Math.max(0.1, seconds));
        }
        long whole = Math.round(Math.max(0, seconds));
        if (whole < 60) {
            return whole + "s";
        }
        if (whole < 3600) {
            return units(whole / 60, "m", whole % 60, "s");
        }
        if (whole < 86_400) {
            return units(whole / 3600, "h", whole % 3600 / 60, "m");
        }
        return units(whole / 86_400, "d", whole % 86_400 / 3600, "h");
    }

    public static String capital(String text) {
        return Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }

    /** Without control characters: other people write a queue's texts, and a terminal obeys their escape sequences. */
    public static String printable(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cf}]", " ");
    }

    private static String units(long large, String largeUnit, long small, String smallUnit) {
        return large + largeUnit + (small == 0 ? "" : " " + small + smallUnit);
    }

    private static Locale locale() {
        return Locale.getDefault(Locale.Category.FORMAT);
    }
}
