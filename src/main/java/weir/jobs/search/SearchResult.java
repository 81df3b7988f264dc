package weir.jobs.search;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.jobs.JobRow;
import weir.jobs.SearchFilter;
import weir.model.Dimension;
import weir.scan.FullScan;

/**
 * What a search has found so far.
 *
 * @param hits exact matches first, and among those what has stopped, then the newest
 * @param names the tenants, kinds and so on whose name fits the text
 * @param missing the ids and names in the text that no job was found for, other than file names
 * @param missingFiles the file names in the text that no job was found for
 * @param more further jobs may match beyond the limit
 * @param skipped the scan that could find more, if it was not allowed
 * @param all every match, for a list or an action
 */
public record SearchResult(
        List<Hit> hits,
        List<Dimension.Value> names,
        List<String> missing,
        List<String> missingFiles,
        boolean more,
        @Nullable FullScan skipped,
        SearchFilter all) {
    /**
     * Why a job was found.
     *
     * @param rank lower for a surer reason
     */
    public record Match(int rank, String words) implements Comparable<Match> {
        public static final Match JOB_ID = new Match(0, "job id");
        public static final Match DOCUMENT_ID = new Match(1, "document id");
        public static final Match START_OF_ID = new Match(2, "start of id");
        public static final Match FILE_NAME = new Match(3, "file name");
        private static final int DIMENSION_RANK = 4;
        public static final Match PART_OF_NAME = new Match(5, "part of name");
        public static final Match PAYLOAD = new Match(6, "payload");

        /** By the whole name of its tenant, for example. */
        public static Match of(Dimension dimension) {
            return new Match(DIMENSION_RANK, dimension.word());
        }

        public boolean isDimension() {
            return rank == DIMENSION_RANK;
        }

        boolean isWholeId() {
            return equals(JOB_ID) || equals(DOCUMENT_ID);
        }

        @Override
        public int compareTo(Match other) {
            return rank == other.rank ? words.compareTo(other.words) : Integer.compare(rank, other.rank);
        }
    }

    public record Hit(JobRow job, Match match) {}
}
