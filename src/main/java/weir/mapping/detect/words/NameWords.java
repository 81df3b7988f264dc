package weir.mapping.detect.words;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reduces a name to plain lower-case words, whatever its case style and accents. */
public final class NameWords {
    private static final Pattern BREAK =
            Pattern.compile("[^\\p{L}\\p{N}]+|(?<=[\\p{Ll}\\p{N}])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})");
    private static final Pattern ACCENT = Pattern.compile("\\p{M}");

    private NameWords() {}

    public static List<String> of(String name) {
        return BREAK.splitAsStream(name)
                .filter(word -> !word.isEmpty())
                .map(NameWords::plain)
                .toList();
    }

    /** The words run together, so that IN_PROGRESS, InProgress and inprogress are the same. */
    public static String joined(String name) {
        return String.join("", of(name));
    }

    /** A word, and what it would be the plural of. */
    public static List<String> singulars(String word) {
        return List.of(
                word, word.replaceFirst("ies$", "y"), word.replaceFirst("[sne]$", ""), word.replaceFirst("e[sn]$", ""));
    }

    private static String plain(String word) {
        String spelt = word.toLowerCase(Locale.ROOT)
                .replace("ä", "ae")
                .replace("ö", "oe")
                .replace("ü", "ue")
                .replace("ß", "ss")
                .replace("ł", "l");
        return ACCENT.matcher(Normalizer.normalize(spelt, Normalizer.Form.NFD)).replaceAll("");
    }
}
