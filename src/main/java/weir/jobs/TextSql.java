package weir.jobs;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.scan.Condition;

/** Finds typed words in names and payloads, the same way for a search and for a filter. */
public final class TextSql {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}_]+");

    private TextSql() {}

    public static boolean hasWord(String phrase) {
        return WORD.matcher(phrase).find();
    }

    /** As text, bytes would be hexadecimal. */
    public static String payload(MappedTable jobs) {
        boolean bytes =
                jobs.has(Field.PAYLOAD) && jobs.definition(Field.PAYLOAD).type().equals("bytea");
        return bytes ? "encode(" + jobs.sql(Field.PAYLOAD) + ", 'escape')" : jobs.sql(Field.PAYLOAD);
    }

    /** True where a mapping's own search finds one of the phrases. */
    public static Condition ownSearch(String search, List<String> phrases) {
        Condition any = Condition.anyOf(phrases.stream()
                .map(phrase -> Condition.of(search, "search_text", phrase))
                .toList());
        return new Condition("(" + any.sql() + ")", any.values());
    }

    /** True of a text with the words of one phrase in a row, so that "article 17" finds {"article": 17}. */
    public static Condition hasWordsInARow(String text, List<String> phrases) {
        // CASE keeps the order of the two tests, which the planner would turn round.
        Condition outline = hasOutline(text, phrases);
        Map<String, Object> values = new HashMap<>(outline.values());
        values.put("words", phrases.stream().map(TextSql::inARow).collect(Collectors.joining("|")));
        return new Condition("CASE WHEN " + outline.sql() + " THEN " + text + " ~* :words ELSE false END", values);
    }

    /** True of a name with the words of one phrase in that order, so that "invoice 12" finds Invoice_12.pdf. */
    public static Condition hasWordsInOrder(String name, List<String> phrases) {
        String[] patterns = phrases.stream()
                .map(phrase -> "%" + phrase.replaceAll("[\\\\%_]", "\\\\$0").replace(' ', '%') + "%")
                .toArray(String[]::new);
        return hasOutline(name + "::text", phrases)
                .and(Condition.of(name + "::text ILIKE ANY (CAST(:parts AS text[]))", "parts", patterns));
    }

    /** A file uploaded from a Mac often has its accents as separate characters. */
    public static List<String> spellings(List<String> names) {
        return names.stream()
                .flatMap(name -> Stream.of(name, Normalizer.normalize(name, Normalizer.Form.NFD)))
                .distinct()
                .toList();
    }

    /**
     * A cheap test that passes every text which holds one of the phrases, and few others. It looks only for digits and
     * for those letters whose two cases are the same in every language, which "i" and "k" are not.
     */
    private static Condition hasOutline(String text, List<String> phrases) {
        boolean digitsSuffice = phrases.stream().allMatch(phrase -> phrase.matches("(?s).*[0-9]{4}.*"));
        String[] outlines = phrases.stream()
                .map(phrase -> ("%" + phrase + "%")
                        .replaceAll(digitsSuffice ? "[^0-9]+" : "[^0-9a-hjl-zA-HJL-Z]+", "%")
                        .toLowerCase(Locale.ROOT))
                .toArray(String[]::new);
        if (List.of(outlines).contains("%")) {
            return Condition.TRUE;
        }
        return Condition.of(
                (digitsSuffice ? "" : "lower") + "(" + text + " COLLATE \"C\") LIKE ANY (CAST(:outlines AS text[]))",
                "outlines",
                outlines);
    }

    /** A number must be whole: 17 is not found in 170. */
    private static String inARow(String phrase) {
        String words = WORD.matcher(phrase).results().map(MatchResult::group).collect(Collectors.joining("\\W+"));
        return (words.matches("\\d.*") ? "(^|\\D)" : "") + words + (words.matches(".*\\d") ? "(\\D|$)" : "");
    }
}
