package weir.mapping.detect.words;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import weir.db.catalog.Relation;
import weir.model.JobState;
import weir.store.JsonFiles;

/** The words that people use for queues, their columns and their states: {@code vocabulary.json}. */
public final class Vocabulary {
    /** The rank from which a name only starts or ends with a known word. */
    public static final int PARTLY = 1000;

    private static final JsonNode WORDS =
            JsonFiles.MAPPER.readTree(Vocabulary.class.getResourceAsStream("vocabulary.json"));
    private static final int USUAL_SPELLINGS = 5;

    private static final Set<String> NOISE = Set.copyOf(list(WORDS.path("noise")));
    private static final Map<ColumnRole, List<String>> COLUMNS = new EnumMap<>(ColumnRole.class);
    private static final Map<String, Set<String>> TABLES = new HashMap<>();
    private static final Map<String, JobState> STATES = new HashMap<>();
    /** Thousands of tables share few column names. */
    private static final Map<String, Map<ColumnRole, Integer>> RANKED = new ConcurrentHashMap<>();

    static {
        for (ColumnRole role : ColumnRole.values()) {
            COLUMNS.put(role, list(WORDS.path("columns").path(role.word())));
        }
        WORDS.path("tables").forEachEntry((sort, words) -> TABLES.put(sort, Set.copyOf(list(words))));
        for (JsonNode language : WORDS.path("states")) {
            language.forEachEntry((state, words) ->
                    list(words).forEach(word -> STATES.putIfAbsent(NameWords.joined(word), JobState.parse(state))));
        }
    }

    private Vocabulary() {}

    private static List<String> list(JsonNode words) {
        return words.isMissingNode() ? List.of() : List.of(words.asString().split(" "));
    }

    /** Whether a word of a table's name is of a sort: queue, work, record, outbox or document. */
    public static boolean names(String sort, String word) {
        Set<String> known = TABLES.getOrDefault(sort, Set.of());
        return NameWords.singulars(word).stream().anyMatch(known::contains);
    }

    public static boolean names(String sort, Relation table) {
        return NameWords.of(table.name()).stream().anyMatch(word -> names(sort, word));
    }

    /** The roles that a column's name suggests, each with a rank: the lower, the better. */
    public static Map<ColumnRole, Integer> roles(String column) {
        return RANKED.computeIfAbsent(column, Vocabulary::rank);
    }

    private static Map<ColumnRole, Integer> rank(String column) {
        List<String> words = NameWords.of(column);
        List<String> telling =
                words.stream().filter(word -> !NOISE.contains(word)).toList();
        String whole = String.join("", words);
        List<String> spellings = new ArrayList<>(
                List.of(whole, String.join("", telling), whole.replaceFirst("(at|on|date|time)(utc)?$", "")));
        // As in job_status.
        if (telling.size() > 1
                && names("queue", telling.getFirst())
                && !telling.getLast().equals("id")) {
            spellings.add(String.join("", telling.subList(1, telling.size())));
        }
        Map<ColumnRole, Integer> ranks = new EnumMap<>(ColumnRole.class);
        COLUMNS.forEach((role, known) -> {
            for (int place = 0; place < known.size(); place++) {
                String word = known.get(place);
                if (spellings.contains(word)) {
                    ranks.merge(role, place, Math::min);
                } else if ((word.startsWith("*") && whole.endsWith(word.substring(1)))
                        || (word.endsWith("*") && whole.startsWith(word.substring(0, word.length() - 1)))) {
                    ranks.merge(role, PARTLY + place, Math::min);
                }
            }
        });
        return ranks;
    }

    /** What a state's value means in any queue. Words such as "ready" mean nothing by themselves. */
    public static Optional<JobState> state(String value) {
        return is("retrying", value) ? Optional.of(JobState.QUEUED) : Optional.ofNullable(STATES.get(bare(value)));
    }

    /** Whether a state's value is of a sort: retrying, ready, handed_over, final or inert (neither waiting nor an outcome). */
    public static boolean is(String sort, String value) {
        return list(WORDS.path("values").path(sort)).contains(bare(value));
    }

    /** The state of a job that has a row in a table with that word in its name, such as "claims". */
    public static Optional<JobState> sideTableState(String word) {
        return Stream.of(JobState.values())
                .filter(state -> names("of_" + state.word(), word))
                .findFirst();
    }

    /** Without the prefix of JOB_STATUS_QUEUED. */
    private static String bare(String value) {
        List<String> words = NameWords.of(value);
        int first = 0;
        while (first < words.size() - 1
                && (names("queue", words.get(first))
                        || Set.of("status", "state").contains(words.get(first)))) {
            first++;
        }
        return String.join("", words.subList(first, words.size()));
    }

    /** The commonest words for a state, in the language of the values that were seen. */
    public static List<String> usual(JobState state, Collection<String> seen) {
        JsonNode language = WORDS.path("states")
                .valueStream()
                .max(Comparator.comparingLong(candidate -> candidate
                        .valueStream()
                        .flatMap(words -> list(words).stream())
                        .filter(word ->
                                seen.stream().anyMatch(value -> bare(value).equals(NameWords.joined(word))))
                        .count()))
                .orElseThrow();
        return list(language.path(state.word())).stream().limit(USUAL_SPELLINGS).toList();
    }
}
