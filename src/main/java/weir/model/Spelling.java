package weir.model;

import java.text.Normalizer;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Matches typed names to known ones, suggests corrections, and quotes names for messages. */
public final class Spelling {
    private static final int MAX_LENGTH = 100;
    private static final int MAX_BRIEF_LENGTH = 160;
    private static final Pattern IGNORED = Pattern.compile("[\\p{M}\\p{Z}\\p{Cc}\\p{Cf}\\p{Pd}_.]");
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Z}&&[^ ]]");

    private Spelling() {}

    /**
     * The item with exactly that name or else the first that matches it, ignoring letter case and surrounding spaces.
     */
    public static <T> Optional<T> find(String typed, Collection<T> among, Function<T, String> name) {
        return among.stream()
                .filter(each -> name.apply(each).equals(typed))
                .findFirst()
                .or(() -> among.stream()
                        .filter(each -> name.apply(each).equalsIgnoreCase(typed.strip()))
                        .findFirst());
    }

    /** A space and the question "Did you mean …?", or nothing if no name is close. */
    public static String suggest(String typed, Collection<String> names) {
        String plain = plain(typed);
        return names.stream()
                .filter(closeTo(typed))
                .min(Comparator.comparingInt(name -> distance(plain, plain(name))))
                .map(name -> " Did you mean " + quoted(name) + "?")
                .orElse("");
    }

    /** True of the names that the text may be a misspelling or the start of. */
    public static Predicate<String> closeTo(String typed) {
        String plain = plain(typed);
        int allowed = Math.max(1, plain.length() / 3);
        return name -> {
            String other = plain(name);
            return !plain.isEmpty()
                    && (other.equals(plain)
                            || (plain.length() >= 4 && other.startsWith(plain))
                            || (plain.length() <= MAX_LENGTH
                                    && Math.abs(plain.length() - other.length()) <= allowed
                                    && distance(plain, other) <= allowed));
        };
    }

    /** The name in lower case, without accents, invisible characters, spaces, dashes, underscores or dots. */
    public static String plain(String name) {
        return IGNORED.matcher(Normalizer.normalize(name, Normalizer.Form.NFD))
                .replaceAll("")
                .toLowerCase(Locale.ROOT);
    }

    /** Whether every character is invisible. Unlike {@link String#isBlank}, it knows no-break and zero-width spaces. */
    public static boolean isBlank(String text) {
        return text.matches("[\\p{Z}\\p{Cc}\\p{Cf}]*+");
    }

    /** In quotes, and with each invisible character as an escape, so that two texts never look the same. */
    public static String quoted(String text) {
        return '"'
                + INVISIBLE
                        .matcher(text)
                        .replaceAll(found -> "\\\\u%04X".formatted(found.group().codePointAt(0)))
                + '"';
    }

    /** Quoted unless it is one word. */
    public static String quotedIfOdd(String text) {
        return text.matches("[\\p{L}\\p{N}_.@/-]+") ? text : quoted(text);
    }

    /** Such as "a, b, c". */
    public static String listed(List<String> texts) {
        return texts.stream().map(Spelling::quotedIfOdd).collect(Collectors.joining(", "));
    }

    /** Such as "a, b and 3 more": the first, and as many others as a title has room for. */
    public static String listedBriefly(List<String> texts) {
        int count = 0;
        for (int length = 0; count < texts.size(); count++) {
            length += texts.get(count).length() + 2;
            if (count > 0 && length > MAX_BRIEF_LENGTH) {
                break;
            }
        }
        return listed(texts.subList(0, count))
                + (count < texts.size() ? " and " + Format.count(texts.size() - count) + " more" : "");
    }

    /** The edit distance, in which swapping two adjacent characters counts as one edit. */
    private static int distance(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int k = 0; k <= b.length(); k++) {
                if (i == 0 || k == 0) {
                    cost[i][k] = i + k;
                    continue;
                }
                int replaced = cost[i - 1][k - 1] + (a.charAt(i - 1) == b.charAt(k - 1) ? 0 : 1);
                cost[i][k] = Math.min(replaced, Math.min(cost[i - 1][k], cost[i][k - 1]) + 1);
                if (i > 1 && k > 1 && a.charAt(i - 1) == b.charAt(k - 2) && a.charAt(i - 2) == b.charAt(k - 1)) {
                    cost[i][k] = Math.min(cost[i][k], cost[i - 2][k - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }
}
