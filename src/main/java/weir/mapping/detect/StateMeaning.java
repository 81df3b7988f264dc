package weir.mapping.detect;

import java.util.List;
import weir.model.JobState;

/**
 * What one value of the state column means or, in a table with none, what it means that a column is set.
 *
 * @param value the value, or that column's name
 */
public record StateMeaning(String value, Guess<JobState> finding) {
    public JobState state() {
        return finding.value();
    }

    /** Puts what the user said of a value in place of what was found, or adds it. */
    static void answer(List<StateMeaning> all, String value, JobState state) {
        StateMeaning answer = new StateMeaning(value, Guess.chosen(state));
        all.replaceAll(found -> found.value().equals(value) ? answer : found);
        if (!all.contains(answer)) {
            all.add(answer);
        }
    }

    boolean isUnsure() {
        return finding.isUnsure();
    }
}
