package weir.scale;

import java.text.NumberFormat;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import weir.model.Format;

/** The unit of a chart's values. It decides how they are formatted and where the ticks fall. */
public enum ChartUnit {
    COUNT,
    RATE,
    SECONDS;

    /** Shown for an unknown value, so that it is never taken for zero. */
    public static final String UNKNOWN = "–";

    private static final List<String> SUFFIXES = List.of("", "K", "M", "B", "T");
    private static final double DAY = 86_400;
    static final double[] ROUND_SECONDS = {
        0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 2 * 3600, 3 * 3600, 6 * 3600, 12 * 3600, DAY
    };

    public String format(double value) {
        if (Double.isNaN(value)) {
            return UNKNOWN;
        }
        return switch (this) {
            case COUNT -> Format.count(Math.round(value));
            case RATE -> Format.rate(value);
            case SECONDS -> Format.duration(value);
        };
    }

    /** Such as "9.95M", where there is no room for every digit. */
    public static String compact(double value) {
        // Not the locale's compact format: German has none for thousands, and "Mio." is too wide.
        int thousands = Math.clamp((int) (Math.log10(value / 0.9995) / 3), 0, SUFFIXES.size() - 1);
        double leading = value / Math.pow(1000, thousands);
        NumberFormat format = NumberFormat.getNumberInstance();
        int wholeDigits = String.valueOf((long) leading).length();
        format.setMaximumFractionDigits(Math.max(0, 3 - wholeDigits));
        return format.format(leading) + SUFFIXES.get(thousands);
    }

    /** The label of an axis tick. */
    public String tick(double value) {
        if (value == 0) {
            return "0";
        }
        return switch (this) {
            case COUNT -> compact(value);
            case RATE -> compact(value) + "/s";
            case SECONDS -> value == 1.5 ? compact(value) + "s" : Format.duration(value);
        };
    }

    /** The round distance between ticks that reaches the peak in no more than that many steps. */
    public double step(double peak, int maxSteps) {
        double shortest = peak / Math.max(1, maxSteps);
        return switch (this) {
            case COUNT -> roundUp(Math.max(1, shortest));
            case RATE -> roundUp(Math.max(0.1, shortest));
            case SECONDS ->
                Arrays.stream(ROUND_SECONDS)
                        .filter(step -> step >= shortest && (step >= 1 || peak <= 2))
                        .findFirst()
                        .orElseGet(() -> DAY * roundUp(shortest / DAY));
        };
    }

    /** The smallest of 1, 2, 5, 10, 20, 25, 50, 100 and so on that is at least that large. */
    private static double roundUp(double shortest) {
        double power = Math.pow(10, Math.floor(Math.log10(shortest)));
        return power
                * DoubleStream.of(1, 2, 2.5, 5)
                        .filter(leading -> leading >= shortest / power && (leading != 2.5 || power >= 10))
                        .findFirst()
                        .orElse(10);
    }
}
