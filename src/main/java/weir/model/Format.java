package weir.model;

/** Formats numbers and durations, the same way in the window and on the command line. */
public final class Format {
    private Format() {}

    public static String count(long value) {
        return String.format("%,d", value);
    }

    /** With "≈" in front if the count is not exact. */
    public static String count(Count count) {
        return (count.exact() ? "" : "≈") + count(count.value());
    }

    /** Such as "1 job" and "1,200 jobs". */
    public static String counted(long value, String noun) {
        return count(value) + " " + noun + (value == 1 ? "" : "s");
    }

    /** Jobs a second, such as "12/s", "2.5/s" or "0.04/s". */
    public static String rate(double perSecond) {
        if (perSecond >= 9.95 || perSecond == 0) {
            return String.format("%,.0f/s", perSecond);
        }
        return String.format(perSecond >= 0.095 ? "%,.1f/s" : "%,.2f/s", perSecond);
    }

    /** The two largest units, such as "3m 12s" and "2d 4h". */
    public static String duration(double seconds) {
        if (seconds > 0 && seconds < 0.95) {
            return String.format("%.1fs", Math.max(0.1, seconds));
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

    /** A share from 0 to 1, as a percentage. It never rounds some to none, or most to all. */
    public static String share(double share) {
        return share == 0 || share == 1
                ? Math.round(100 * share) + "%"
                : String.format("%.1f%%", Math.clamp(100 * share, 0.1, 99.9));
    }

    /** Like {@link #duration}, but finer for short times: "2.5ms", "250ms" and "1.2s". */
    public static String runTime(double seconds) {
        if (seconds >= 9.95) {
            return duration(seconds);
        }
        double value = seconds < 0.9995 ? seconds * 1000 : seconds;
        long tenths = value < 3 || seconds >= 0.9995 ? Math.round(value * 10) : 10 * Math.round(value);
        return (tenths % 10 == 0 ? String.valueOf(tenths / 10) : String.format("%.1f", tenths / 10.0))
                + (seconds < 0.9995 ? "ms" : "s");
    }

    public static String capital(String text) {
        return Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }

    /**
     * Replaces control characters with spaces. A queue's texts are untrusted, and a terminal obeys escape sequences.
     */
    public static String printable(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cf}]", " ");
    }

    private static String units(long large, String largeUnit, long small, String smallUnit) {
        return large + largeUnit + (small == 0 ? "" : " " + small + smallUnit);
    }
}
