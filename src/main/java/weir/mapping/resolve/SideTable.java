package weir.mapping.resolve;

import weir.model.Field;
import weir.model.JobState;

/**
 * A table in which some of a queue's jobs are, instead of the jobs table or as well as there.
 *
 * @param table with only the fields that its own part of the mapping gives, under the alias {@code s}
 */
public record SideTable(MappedTable table, Link link) {
    /** How its rows stand to those of the jobs table. */
    public enum Link {
        /** A row points to a job, which keeps its row in the jobs table and takes its state from being here. */
        POINTS,
        /** A job's row moves here and keeps its key, as in an archive. */
        MOVES,
        /** A job's row moves here and gets a new key, so only its {@link Field#LINEAGE} tells which job it was. */
        RENUMBERS
    }

    public boolean holdsUnfinishedJobs() {
        return !table.valuesOf(JobState.UNFINISHED).isEmpty();
    }
}
