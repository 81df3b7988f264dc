package weir.mapping.detect;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import weir.db.catalog.Relation.Column;
import weir.mapping.detect.words.Vocabulary;
import weir.model.JobState;

/** A state column's values by meaning, as a mapping lists them. */
record StateGroups(StateMeaningFinder source, List<StateMeaning> meanings) {

    StateGroups(StateMeaningFinder source, Map<String, JobState> answers) {
        this(source, source.of(answers));
    }

    boolean areSure() {
        return meanings.stream().noneMatch(StateMeaning::isUnsure);
    }

    /** The values with that meaning that the table or the user has shown to exist. */
    List<String> seen(JobState state) {
        return meanings.stream()
                .filter(meaning -> meaning.state() == state)
                .map(StateMeaning::value)
                .toList();
    }

    /** Those of them that no person has confirmed. */
    List<String> unconfirmed(JobState state) {
        return seen(state).stream().filter(value -> !isConfirmed(value)).toList();
    }

    private boolean isConfirmed(String value) {
        return meanings.stream()
                .anyMatch(meaning ->
                        meaning.value().equals(value) && meaning.finding().certainty() == Guess.Certainty.CHOSEN);
    }

    Column column() {
        return source.values().column();
    }

    /** Whether a row, a constraint or an index has that value. */
    boolean exists(String value) {
        return source.values().all().contains(value);
    }

    /** Whether a waiting value is for jobs that have had an attempt, as "retrying" or "errored" is. */
    boolean isRetrying(String value) {
        String word = source.values().word(value);
        return Vocabulary.is("retrying", word) || Vocabulary.state(word).equals(Optional.of(JobState.FAILED));
    }

    /** The sampled rows that hold any of those values. */
    List<Map<String, String>> rows(List<String> values) {
        return source.rows(values);
    }

    /** The mapping's "states": the values of each state by its word. Actions write the first, so the best comes first. */
    Map<String, List<String>> byWord(String retryTo) {
        Map<String, List<String>> byWord = new LinkedHashMap<>();
        for (JobState state : JobState.values()) {
            List<String> values = new ArrayList<>(seen(state));
            values.addAll(source.expected(state, meanings));
            values.sort(Comparator.<String, Boolean>comparing(value -> !value.equals(retryTo))
                    .thenComparing(value -> !isConfirmed(value))
                    .thenComparing(value -> !value.matches("(?i)failed|cancell?ed")));
            values.removeIf(value -> state == JobState.OTHER && !isConfirmed(value));
            if (!values.isEmpty()) {
                byWord.put(state.word(), values);
            }
        }
        return byWord;
    }
}
