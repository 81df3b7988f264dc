package weir.capacity;

import java.text.DecimalFormatSymbols;
import java.util.regex.Pattern;
import weir.model.UsageException;

/** Reads the numbers of a what-if as people type them: "12", " 2.5/s", "+50 %", "10,000". */
public final class NumberParser {
    private static final Pattern PLAIN = Pattern.compile("[+-]?(\\d{1,15}\\.?\\d{0,9}|\\.\\d{1,9})");

    private NumberParser() {}

    /** The unit may follow the number. */
    public static double parse(String what, String typed, String unit) {
        String text = typed.replaceAll("[\\s\\p{Z}]", "").replaceFirst("(?i)" + Pattern.quote(unit) + "$", "");
        boolean decimalComma = DecimalFormatSymbols.getInstance().getDecimalSeparator() == ',';
        String grouping = decimalComma ? "." : ",";
        if (text.matches("[+-]?[1-9]\\d{0,2}([" + grouping + "]\\d{3})+")) {
            text = text.replace(grouping, "");
        }
        text = text.replace(',', '.');
        if (!PLAIN.matcher(text).matches()) {
            throw new UsageException(what + " must be a number, not \"" + typed.strip() + "\".");
        }
        return Double.parseDouble(text);
    }

    public static int parseWhole(String what, String typed) {
        double value = parse(what, typed, "");
        if (value != (int) value) {
            throw new UsageException(what + " must be a whole number up to a million, not " + typed.strip() + ".");
        }
        return (int) value;
    }
}
