package weir.jobs.search;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One id or name in a searched text, which the search must either find or report as missing.
 *
 * @param line the whole line, which is also tried as a file name, since a name may hold a comma or another separator
 */
record SearchTerm(String text, Kind kind, String line) {
    enum Kind {
        /** Also one that is mistyped. */
        UUID,
        NUMBER,
        FILE,
        /** A tenant, a name without an extension, an id in a column of text, or words from a payload. */
        OTHER
    }

    /** About as long as a UUID, starting like one, and nearly all hex digits. */
    private static final Pattern LIKE_A_UUID = Pattern.compile(
            "(?<![\\p{Alnum}-])(?=(?:[g-zG-Z-]*+\\p{XDigit}){26})(?=\\p{Alnum}{6,13}-)[\\p{Alnum}-]{28,40}+(?![\\p{Alnum}-]|\\.\\p{Alpha})");

    private static final Pattern WHOLE_UUID =
            Pattern.compile("(?<![\\p{Alnum}-])\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}(?![\\p{Alnum}-])");

    /** @param numbered whether numbers are ids in this queue */
    static List<SearchTerm> in(String typed, boolean numbered) {
        List<String> lines = unwrapped(typed.replace("\t", "; ")
                .lines()
                .map(SearchText::entry)
                .filter(line -> !line.matches("[\\[\\](){}]?"))
                .toList());
        List<String> withIds =
                lines.stream().filter(line -> LIKE_A_UUID.matcher(line).find()).toList();
        // A message that mentions one id in a sentence is no list, and its other lines are not names.
        boolean message =
                lines.size() > 1 && withIds.size() == 1 && withIds.getFirst().split(" ", -1).length > 2;
        Map<String, SearchTerm> all = new LinkedHashMap<>();
        for (String line : lines) {
            for (String entry : lines.size() == 1 ? parts(line, numbered) : List.of(line)) {
                List<SearchTerm> named = named(entry, line, numbered);
                (named.isEmpty() && !message ? List.of(new SearchTerm(entry, Kind.OTHER, entry)) : named)
                        .forEach(sought -> all.putIfAbsent(sought.text(), sought));
            }
        }
        return List.copyOf(all.values());
    }

    /** Those that name one of these ids, or a part of one: of a composite key, or the UUID in a longer text. */
    static List<SearchTerm> answeredBy(List<String> ids, List<SearchTerm> entries) {
        Set<String> known = ids.stream()
                .flatMap(id -> Stream.of(List.of(id), List.of(id.split("/", -1)), SearchText.uuidsIn(id)))
                .flatMap(List::stream)
                .map(SearchTerm::plainId)
                .collect(Collectors.toSet());
        return entries.stream()
                .filter(entry -> entry.ids().map(SearchTerm::plainId).anyMatch(known::contains))
                .toList();
    }

    /** An id in a column of text may stand among other words. */
    private Stream<String> ids() {
        List<String> words = kind == Kind.OTHER ? SearchText.parse(text).words() : List.of();
        return Stream.concat(Stream.of(text), words.stream().filter(word -> !word.matches("\\d+")));
    }

    private static String plainId(String id) {
        return id.toLowerCase(Locale.ROOT).replaceFirst("^0+(?=\\d+$)", "");
    }

    /** What a file with this name may be called. */
    List<String> names() {
        return List.of(text, line);
    }

    static boolean isLikeAUuid(String text) {
        return LIKE_A_UUID.matcher(text).matches();
    }

    boolean isId() {
        return kind == Kind.UUID || kind == Kind.NUMBER;
    }

    /** A mail program may have wrapped an id over two lines. */
    private static List<String> unwrapped(List<String> lines) {
        List<String> joined = new ArrayList<>();
        for (String line : lines) {
            String last = joined.isEmpty() ? "" : joined.getLast();
            String tail = last.substring(last.lastIndexOf(' ') + 1);
            if (WHOLE_UUID
                    .matcher(tail + line)
                    .results()
                    .anyMatch(id -> id.start() < tail.length() && id.end() > tail.length())) {
                joined.set(joined.size() - 1, last + line);
            } else {
                joined.add(line);
            }
        }
        return joined;
    }

    /** A single line is a list where most of its parts are each an id or a file name. */
    private static List<String> parts(String line, boolean numbered) {
        for (boolean bySpaces : List.of(true, false)) {
            List<String> parts = Stream.of(line.split(bySpaces ? "[,; ]+" : "[,;]", -1))
                    .map(SearchText::entry)
                    .filter(part -> !part.isEmpty())
                    .toList();
            List<String> bare = parts.stream()
                    .filter(part -> isLikeAUuid(part)
                            || (numbered && part.matches("\\d+"))
                            || (!bySpaces && ListedFileNames.isName(part)))
                    .toList();
            // "Smith, John.pdf" is one name.
            boolean oneName = bare.size() == 1 && ListedFileNames.isName(parts.getLast());
            boolean list = bySpaces
                    ? bare.size() > 1 && bare.size() * 2 > parts.size()
                    : !bare.isEmpty() && !oneName && bare.size() * 2 >= parts.size();
            boolean codes = !bySpaces && parts.stream().allMatch(part -> part.matches("(?=.*[\\d_-])[\\w./-]+"));
            if (list || (codes && parts.size() > 1)) {
                return parts.stream()
                        .filter(part -> !part.matches("(?i)jobs?|docs?|documents?|ids?|and"))
                        .toList();
            }
        }
        return List.of(line);
    }

    private static List<SearchTerm> named(String entry, String line, boolean numbered) {
        SearchText text = SearchText.parse(entry);
        Stream<String> mistyped = LIKE_A_UUID
                .matcher(entry)
                .results()
                .map(MatchResult::group)
                .filter(id -> SearchText.parse(id).uuids().isEmpty());
        // In "scan 12 final" the number is no id. In a row of a table it is, if it comes first.
        boolean allAreIds = entry.matches("[\\d,; ]+") || SearchText.labelsANumber(entry);
        List<String> numbers = text.numbers().stream()
                .filter(number -> numbered && (allAreIds || entry.matches(number + " ?[,;|].*")))
                .toList();
        return Stream.of(
                        Stream.concat(text.uuids().stream(), mistyped).map(id -> new SearchTerm(id, Kind.UUID, id)),
                        numbers.stream().map(id -> new SearchTerm(id, Kind.NUMBER, id)),
                        text.files().stream().map(file -> new SearchTerm(file, Kind.FILE, line)))
                .flatMap(some -> some)
                .toList();
    }
}
