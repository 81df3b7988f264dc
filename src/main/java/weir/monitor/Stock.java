package weir.monitor;

import java.util.List;
import java.util.Map;
import weir.queue.JobState;

/**
 * The jobs in the table, as far as a census knows them.
 *
 * @param unfinished grouped finely enough to tell how long they have waited
 * @param all every counted job, the unfinished ones included
 * @param bases how each state is known; one that is absent is not counted yet
 */
record Stock(List<JobGroup> unfinished, Tally all, Map<JobState, Basis> bases) {
    record Basis(boolean exact, double asOf) {
        Basis and(Basis other) {
            return new Basis(exact && other.exact, Math.min(asOf, other.asOf));
        }
    }
}
