package weir.detect;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import weir.queue.JobState;

/** A state column's values by meaning, as a mapping lists them. */
final class States {
    private static final List<JobState> IN_EVERY_QUEUE =
            List.of(JobState.QUEUED, JobState.RUNNING, JobState.DONE, JobState.FAILED);

    private final Meanings source;
    private final List<Meaning> meanings;

    States(Meanings source, Map<String, JobState> answers) {
        this.source = source;
        this.meanings = source.of(answers);
    }

    boolean areSure() {
        return meanings.stream().noneMatch(Meaning::isUnsure);
    }

    /** The values with that meaning that the table or the user has shown to exist. */
    List<String> seen(JobState state) {
        return meanings.stream()
                .filter(meaning -> meaning.state() == state)
                .map(Meaning::value)
                .toList();
    }

    /** The values that are only expected. They are counted if they turn up, and never written. */
    private List<String> expected(JobState state) {
        return IN_EVERY_QUEUE.contains(state) ? source.expected(state, meanings) : List.of();
    }

    String resolve(String typed) {
        return source.resolve(typed);
    }

    /** Actions write each state's first value. */
    Map<String, List<String>> byWord(String retryTo) {
        Map<String, List<String>> byWord = new LinkedHashMap<>();
        for (JobState state : JobState.values()) {
            List<String> values = new ArrayList<>(seen(state));
            values.addAll(expected(state));
            values.sort(Comparator.comparing(value -> !value.equals(retryTo)));
            if (state != JobState.OTHER && !values.isEmpty()) {
                byWord.put(state.word(), values);
            }
        }
        return byWord;
    }
}
