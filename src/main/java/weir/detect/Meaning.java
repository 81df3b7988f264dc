package weir.detect;

import weir.queue.JobState;

/**
 * What one value of the state column means or, in a table with none, what it means that a column is set.
 *
 * @param value the value, or that column's name
 */
public record Meaning(String value, Finding<JobState> finding) {
    public JobState state() {
        return finding.value();
    }
}
