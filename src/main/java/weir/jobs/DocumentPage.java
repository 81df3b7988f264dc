package weir.jobs;

import org.jspecify.annotations.Nullable;
import weir.model.JobState;

/**
 * A page of a document.
 *
 * @param stateText the state in words, with the raw value of one that the mapping does not know
 * @param error its start
 * @param job the page's own job, where each page is one; null where pages are rows of a child table
 */
public record DocumentPage(
        int number,
        JobState state,
        String stateText,
        @Nullable Integer attempt,
        @Nullable String error,
        @Nullable JobRow job) {

    public String errorLine() {
        return JobRow.firstLine(error);
    }

    public boolean stopped() {
        return JobRow.STOPPED.contains(state);
    }
}
