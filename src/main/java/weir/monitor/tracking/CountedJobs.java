package weir.monitor.tracking;

import java.util.List;
import java.util.Map;
import weir.model.JobState;

/**
 * The jobs in the table, as far as a {@link JobCounter} has counted them.
 *
 * @param unfinished grouped finely enough to tell how long they have waited
 * @param all every counted job, the unfinished ones included
 * @param bases how each state is known; one that is absent is not counted yet
 */
public record CountedJobs(List<JobGroup> unfinished, Tally all, Map<JobState, Basis> bases) {
    /** Whether a state's count is exact, and when it was true. */
    public record Basis(boolean exact, double asOf) {
        public Basis and(Basis other) {
            return new Basis(exact && other.exact, Math.min(asOf, other.asOf));
        }
    }
}
