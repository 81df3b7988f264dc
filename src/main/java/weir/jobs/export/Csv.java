package weir.jobs.export;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/** Rows of CSV that are safe to open in a spreadsheet. */
public final class Csv {
    /** Spreadsheets skip leading blanks, and some read the full-width signs as their ASCII forms. */
    private static final Pattern FORMULA = Pattern.compile("[\\s\\p{Z}\\p{C}]*+[=+\\-@＝＋－＠]|[\\t\\r\\n]");
    /** Where the locale splits cells at semicolons or tabs, quotes inside a line protect nothing. */
    private static final Pattern SPLIT_FORMULA = Pattern.compile("([;\\t\\r\\n])(?=[ \"]*+[=+\\-@＝＋－＠])");

    private Csv() {}

    /** Writes one row. Numbers stay numbers, and null is an empty cell. */
    public static void row(Appendable out, List<? extends @Nullable Object> values) throws IOException {
        CSVFormat.RFC4180.printRecord(
                out,
                values.stream()
                        .map(value -> value instanceof String text ? cell(text) : value)
                        .toArray());
    }

    /** The text, with an apostrophe before what a spreadsheet would run as a formula. */
    public static String cell(String text) {
        String inner = SPLIT_FORMULA.matcher(text).replaceAll("$1'");
        return FORMULA.matcher(text).lookingAt() ? "'" + inner : inner;
    }
}
