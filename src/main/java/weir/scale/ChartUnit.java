package weir.scale;

import java.text.NumberFormat;
import java.util.Arrays;
import java.util.List;
import weir.model.Format;

/** What a chart's values measure, which decides how they are worded and which of them are round. */
public enum ChartUnit {
    COUNT,
    RATE,
    SECONDS;

    /** Stands for a value that nobody knows, which is not zero. */
    public static final String UNKNOWN = "–";

    private static final List<String> SUFFIXES = List.of("", "K", "M", "B", "T");
    private static final double DAY = 86_400;
    private static final double[] ROUND_SECONDS = {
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
        // The locale's own short forms do not serve: German has none for thousands, and "Mio." is too wide.
        int thousands = Math.clamp((int) (Math.log10(value / 0.9995) / 3), 0, SUFFIXES.size() - 1);
        double leading = value / Math.pow(1000, thousands);
        NumberFormat format = NumberFormat.getNumberInstance();
        format.setMaximumFractionDigits(leading < 10 ? 2 : leading < 100 ? 1 : 0);
        return format.format(leading) + SUFFIXES.get(thousands);
    }

    /** A round value, as an axis words it. */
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
    public double step(double peak, int most) {
        double shortest = peak / Math.max(1, most);
        return switch (this) {
            case COUNT -> decimal(Math.max(1, shortest));
            case RATE -> decimal(Math.max(0.1, shortest));
            case SECONDS ->
                Arrays.stream(ROUND_SECONDS)
                        .filter(step -> step >= shortest && (step >= 1 || peak <= 2))
                        .findFirst()
                        .orElseGet(() -> DAY * decimal(shortest / DAY));
        };
    }

    private static double decimal(double shortest) {
        double power = Math.pow(10, Math.floor(Math.log10(shortest)));
        double leading = shortest / power;
        return power
                * (leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 2.5 && power >= 10 ? 2.5 : leading <= 5 ? 5 : 10);
    }
}
