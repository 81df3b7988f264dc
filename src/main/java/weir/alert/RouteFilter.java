package weir.alert;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.model.Dimension;
import weir.model.Format;
import weir.model.Spelling;
import weir.model.UsageException;

/**
 * Which alerts a route takes, in the words that name their places: "connection prod, queue eu-*, queue billing".
 * Names under one word are alternatives, and every word must be met.
 */
public record RouteFilter(Map<String, List<String>> names) {
    private static final String CONNECTION = "connection";
    private static final String RULE = "rule";
    private static final List<String> WORDS = Stream.concat(
                    Stream.of(CONNECTION, RULE), Stream.of(Dimension.values()).map(Dimension::word))
            .toList();
    private static final String WORD = "(" + String.join("|", WORDS) + ")";
    private static final int MAX_LENGTH = 2000;

    /** A name in an alert's place may hold a comma, so a part ends only where another begins. */
    private static final Pattern NEXT_PART = Pattern.compile(", (?=" + WORD + " )");

    private static final Pattern TYPED_PART = Pattern.compile("(?is)" + WORD + "s?(?:\\s*[=:]\\s*|\\s+)(\\S.*)");

    /** A part with no word of its own has that of the part before, as in "queue billing, ocr". */
    public static RouteFilter parse(String typed) {
        if (typed.length() > MAX_LENGTH) {
            throw new UsageException("A route's \"only\" can be at most 2,000 characters long.");
        }
        Map<String, List<String>> names = new LinkedHashMap<>();
        String word = "";
        for (String part : typed.replaceAll("\\p{Z}", " ").split("[,;\\n]", -1)) {
            Matcher named = TYPED_PART.matcher(part.strip());
            word = named.matches() ? named.group(1).toLowerCase(Locale.ROOT) : word;
            String name = (named.matches() ? named.group(2) : part.strip()).replaceFirst("^([\"'])(.+)\\1$", "$2");
            if (!name.isEmpty() && word.isEmpty()) {
                throw new UsageException(Spelling.quoted(name) + " does not say what it names. Begin with one of "
                        + String.join(", ", WORDS) + ", as in \"queue billing\".");
            }
            if (!name.isEmpty()) {
                names.computeIfAbsent(word, _ -> new ArrayList<>()).add(word.equals(RULE) ? rule(name) : name);
            }
        }
        return new RouteFilter(names);
    }

    private static String rule(String typed) {
        List<String> rules =
                Stream.of(AlertSignal.values()).map(AlertSignal::word).toList();
        return Spelling.find(typed, rules, rule -> rule)
                .orElseThrow(() -> new UsageException("There is no rule " + Spelling.quoted(typed) + "."
                        + Spelling.suggest(typed, rules) + " The rules are " + String.join(", ", rules) + "."));
    }

    /** Such as {queue=ocr, kind=ocr.print}. A connection's named queue holds for each of its alerts. */
    static Map<String, String> placeOf(AlertSubject subject, Alert alert) {
        Map<String, String> place = new LinkedHashMap<>();
        if (subject.namedQueue() != null) {
            place.put(Dimension.QUEUE.word(), Format.printable(subject.namedQueue()));
        }
        NEXT_PART
                .splitAsStream(alert.place())
                .map(part -> part.split(" ", 2))
                .filter(part -> part.length == 2)
                .forEach(part -> place.put(part[0], part[1]));
        return place;
    }

    /** An alert on all that is watched hits every place in it, and stands in for their own alerts. */
    boolean takes(AlertSubject subject, Alert alert) {
        Map<String, String> facts = placeOf(subject, alert);
        facts.put(CONNECTION, subject.connection());
        facts.put(RULE, alert.signal().word());
        return names.entrySet().stream().allMatch(wanted -> {
            String fact = facts.get(wanted.getKey());
            return fact == null
                    ? alert.place().isEmpty()
                    : wanted.getValue().stream().anyMatch(name -> matches(name, fact));
        });
    }

    /** A star stands for any text. Each piece is taken at its first place, so that many stars cost no more than one. */
    private static boolean matches(String name, String fact) {
        String[] pieces = name.split("\\*", -1);
        StringBuilder pattern = new StringBuilder("(?isu)" + Pattern.quote(pieces[0]));
        for (int i = 1; i < pieces.length; i++) {
            pattern.append("(?>.*?").append(Pattern.quote(pieces[i])).append(i == pieces.length - 1 ? "$)" : ")");
        }
        return fact.matches(pattern.toString());
    }

    /** As {@link #parse} reads it. */
    public String text() {
        return names.entrySet().stream()
                .flatMap(word -> word.getValue().stream().map(name -> word.getKey() + " " + name))
                .collect(Collectors.joining(", "));
    }
}
