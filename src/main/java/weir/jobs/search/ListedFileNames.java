package weir.jobs.search;

import java.util.List;
import java.util.regex.Pattern;

/** The file names that a text lists, each of which a search must either find or report as missing. */
final class ListedFileNames {
    private static final int MAX_LENGTH = 300;
    /** More words than this before an extension are a sentence that ends in a name. */
    private static final int MAX_WORDS = 6;

    private static final Pattern NAME = Pattern.compile("[^:]*[^.:]\\.[A-Za-z][A-Za-z0-9]{1,4}");
    private static final Pattern BETWEEN =
            Pattern.compile("[\\n,;:|=?/\\\\\"`“”„«»]|(?<=\\.[A-Za-z][A-Za-z0-9]{1,4})[.!'’)\\]}>]{0,3}(?:\\s|$)");
    private static final Pattern DOCUMENT = Pattern.compile(
            "(?i).*\\.(pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|txt|csv|md|epub|eml|msg|tiff?|png|jpe?g|gif|heic|webp|zip)");

    private ListedFileNames() {}

    static boolean isName(String text) {
        return text.length() <= MAX_LENGTH && NAME.matcher(text).matches();
    }

    /**
     * Cuts a text at the separators between names. A space is one only after an extension.
     *
     * @param onlyAList the text holds nothing but ids and names; elsewhere "acme.com" and "app.tasks" are not files
     */
    static List<String> in(String text, boolean onlyAList) {
        return BETWEEN.splitAsStream(text)
                .map(SearchText::clean)
                .map(part -> part.split(" ", -1).length > MAX_WORDS ? part.substring(part.lastIndexOf(' ') + 1) : part)
                .filter(part ->
                        isName(part) && (onlyAList || DOCUMENT.matcher(part).matches()))
                .distinct()
                .toList();
    }
}
