package weir.history;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.model.Format;
import weir.secrets.Secrets;

/**
 * Makes the errors of one reading fit to store and to count together: each is its first line, with its secrets masked
 * and # for each URL, file name and word that holds a digit. Status and error codes stay. The Failures screen folds in
 * SQL, which a recorder cannot ask for without a query.
 */
public final class FoldedErrors {
    private static final String NO_ERROR = "(no error recorded)";

    private static final int MAX_LENGTH = 160;

    /** Masking takes time, so the rest of a flood of different errors stays unlisted. */
    private static final int MAX_DIFFERENT = 2000;

    private static final Pattern CODE_OR_VARYING = Pattern.compile(
            "(?<code>\\b(?:http(?:/[\\d.]+| ?error)?|status|code|errno|signal|sqlstate|returned|answered|responded)"
                    + "[ :=(\\[]{1,3}\\d\\w{0,4}(?![\\w-])"
                    + "|\\b[45]\\d\\d(?= (?:bad|unauthorized|forbidden|too|internal|service|gateway)))"
                    + "|\\b[a-z0-9]+://\\S+"
                    + "|(?<![\\w./-])[\\w./-]+\\.(?:pdf|docx?|xlsx?|pptx?|tiff?|png|jpe?g|zip|csv)\\b"
                    + "|(?<![\\w-])[\\w-]*\\d[\\w-]*+(?:[.,:+]\\d[\\w-]*+)*+",
            Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CHARACTER_CLASS);

    private final Secrets secrets = Secrets.known();
    private final Map<String, String> folded = new HashMap<>();

    /** The longest part of a folded error that every such error contains; null for the jobs that recorded none. */
    public static @Nullable String searchText(String folded) {
        return folded.equals(NO_ERROR)
                ? null
                : Stream.of(folded.split("[#*…]"))
                        .map(String::strip)
                        .max(Comparator.comparingInt(String::length))
                        .orElse(null);
    }

    /** Null once there have been too many. */
    @Nullable
    String of(@Nullable String error) {
        if (error == null || error.isBlank()) {
            return NO_ERROR;
        }
        return folded.size() < MAX_DIFFERENT ? folded.computeIfAbsent(error, this::fold) : folded.get(error);
    }

    /** Masked before it is cut, since half a secret would no longer be recognised. */
    private String fold(String error) {
        String line = secrets.mask(error).strip().lines().findFirst().orElse("");
        String text = Format.printable(
                CODE_OR_VARYING.matcher(line).replaceAll(match -> match.group("code") == null ? "#" : "$0"));
        return text.codePointCount(0, text.length()) <= MAX_LENGTH
                ? text
                : text.substring(0, text.offsetByCodePoints(0, MAX_LENGTH)) + "…";
    }
}
