package weir.jobs.search;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import weir.model.Dimension;
import weir.model.Format;
import weir.model.UsageException;

/**
 * A typed or pasted text, parsed into the ids and names that it could stand for.
 *
 * @param uuids those anywhere in it, in their usual spelling
 * @param numbers those that could be an id
 * @param words whatever could be an id in a column of text
 * @param uuidStart the hex digits of a text that is only the start of a UUID
 * @param names what could be a tenant or a file's name, or part of one
 * @param files those of the names that are surely meant as files
 */
record SearchText(
        List<String> uuids,
        List<String> numbers,
        List<String> words,
        @Nullable String uuidStart,
        List<String> names,
        List<String> files) {

    static final int MAX_LENGTH = 100_000;
    static final int MAX_IDS = 1000;
    static final int MAX_NAMES = 100;
    private static final int MAX_PHRASE = 3;
    private static final int MAX_NAME = 300;

    private static final String QUOTES = "\"'`‘’“”„«»‹›";
    private static final Pattern UUID = Pattern.compile(
            "\\p{XDigit}{8}(?:\\p{Pd}\\p{XDigit}{4}){3}\\p{Pd}\\p{XDigit}{12}|(?<!\\p{Alnum})\\p{XDigit}{32}(?!\\p{Alnum})");
    private static final Pattern UUID_START = Pattern.compile("(\\p{XDigit}{8}[\\p{XDigit}-]{0,27})(?:…|\\.\\.\\.)?");
    private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");
    private static final Pattern SEPARATORS = Pattern.compile("[\\s,;/\\\\?&=#|()\\[\\]{}<>" + QUOTES + "]+");
    private static final Pattern LABELLED_NUMBER = Pattern.compile(
            "(?i)(?:(?<![a-z])(?:(?:job|doc|document)s?(?:[ _-]?id)?|id)[ \"':=#/]{1,4}|#)(\\d{1,19})(?![\\w-])");

    static SearchText parse(String typed) {
        if (typed.length() > MAX_LENGTH) {
            throw new UsageException("The text is longer than " + Format.count(MAX_LENGTH)
                    + " characters. Search for the part that holds the id or name.");
        }
        List<String> typedLines = typed.lines()
                .map(SearchText::clean)
                .filter(line -> !line.isEmpty())
                .toList();
        if (typedLines.isEmpty()) {
            throw new UsageException(
                    "There is nothing to search for. Give an id, a file name or a " + Dimension.anyFilter() + ".");
        }
        String decoded = ESCAPES.matcher(String.join("\n", typedLines))
                .replaceAll(escapes ->
                        Matcher.quoteReplacement(URLDecoder.decode(escapes.group(), StandardCharsets.UTF_8)));
        String text = clean(decoded);
        List<String> tokens = distinct(SEPARATORS.splitAsStream(text).map(token -> StringUtils.strip(token, ".:!")));
        // A mail program may have wrapped an id over two lines.
        List<String> uuids =
                distinct(Stream.of(text, text.replace(" ", "")).flatMap(spelling -> uuidsIn(spelling).stream()));
        List<String> numbers = numbers(text, tokens);
        Matcher start = UUID_START.matcher(text);
        String uuidStart = uuids.isEmpty() && start.matches() ? start.group(1).replace("-", "") : null;
        boolean onlyAList = !text.contains("/")
                && !text.contains("@")
                && tokens.stream()
                        .allMatch(token -> ListedFileNames.isName(token)
                                || uuids.contains(token.toLowerCase(Locale.ROOT))
                                || numbers.contains(token));
        List<String> files = ListedFileNames.in(UUID.matcher(decoded).replaceAll("\n"), onlyAList);
        List<String> names = distinct(Stream.of(
                        typedLines.stream().filter(_ -> uuids.isEmpty()).map(SearchText::entry),
                        files.stream(),
                        tokens.stream().filter(ListedFileNames::isName))
                .flatMap(some -> some)
                .filter(name -> name.length() <= MAX_NAME));
        if (Math.max(uuids.size(), numbers.size()) > MAX_IDS) {
            throw new UsageException(
                    "The text holds more than " + Format.count(MAX_IDS) + " ids. Search for them in parts.");
        }
        Stream<String> unlabelled =
                tokens.stream().flatMap(token -> Stream.of(token, token.replaceFirst("^\\w+:", "")));
        return new SearchText(
                uuids,
                numbers,
                distinct(Stream.of(Stream.of(text), typedLines.stream(), uuids.stream(), unlabelled)
                        .flatMap(words -> words)),
                uuidStart == null || uuidStart.length() > 32 ? null : uuidStart.toLowerCase(Locale.ROOT),
                names,
                files);
    }

    /** In a few words such as "article 17", a number that is not called an id belongs to the phrase. */
    SearchText asPhrase() {
        String text = words.isEmpty() ? "" : words.getFirst();
        boolean phrase = text.split(" ", -1).length <= MAX_PHRASE
                && names.size() == 1
                && !text.contains("/")
                && !labelsANumber(text)
                && text.chars().anyMatch(Character::isLetter)
                && numbers.size() == 1;
        return phrase ? new SearchText(uuids, List.of(), words, uuidStart, names, files) : this;
    }

    /** In their usual spelling. */
    static List<String> uuidsIn(String text) {
        return UUID.matcher(text)
                .results()
                .map(found -> uuid(found.group().replaceAll("\\p{Pd}", "")))
                .toList();
    }

    static boolean labelsANumber(String text) {
        return LABELLED_NUMBER.matcher(text).find();
    }

    /** With only those numbers and UUIDs that are an id in their own line. */
    SearchText withIdsOf(List<SearchTerm> entries) {
        Set<String> ids =
                entries.stream().filter(SearchTerm::isId).map(SearchTerm::text).collect(Collectors.toSet());
        List<String> ownNumbers = entries.stream()
                .filter(entry -> entry.kind() == SearchTerm.Kind.NUMBER)
                .map(SearchTerm::text)
                .toList();
        return new SearchText(
                uuids.stream().filter(ids::contains).toList(), ownNumbers, words, uuidStart, names, files);
    }

    /** A line of a list, without the quotes and commas around it. */
    static String entry(String line) {
        return StringUtils.strip(clean(line), QUOTES + ",; ");
    }

    /** In a log line, times and counts are numbers too, so those with a label such as "job" go first. */
    private static List<String> numbers(String text, List<String> tokens) {
        List<String> bare =
                tokens.stream().filter(token -> token.matches("\\d{1,19}")).toList();
        List<String> labelled =
                distinct(LABELLED_NUMBER.matcher(text).results().map((MatchResult found) -> found.group(1)));
        boolean onlyIds = tokens.stream().allMatch(token -> token.matches("(?i)\\d+|jobs?|docs?|documents?|ids?|and"));
        return labelled.isEmpty() || onlyIds ? bare : labelled;
    }

    /** The text without invisible characters, runs of spaces, or quotes and spaces around it. */
    static String clean(String text) {
        return StringUtils.strip(
                Normalizer.normalize(text, Normalizer.Form.NFC)
                        .replaceAll("\\p{Cf}", "")
                        .replaceAll("[\\p{Z}\\p{Cc}]+", " "),
                QUOTES + " ");
    }

    /** Spells 32 hex digits as a UUID. */
    private static String uuid(String digits) {
        return digits.toLowerCase(Locale.ROOT).replaceFirst("(.{8})(.{4})(.{4})(.{4})", "$1-$2-$3-$4-");
    }

    private static List<String> distinct(Stream<String> texts) {
        return texts.filter(text -> !text.isEmpty()).distinct().toList();
    }
}
