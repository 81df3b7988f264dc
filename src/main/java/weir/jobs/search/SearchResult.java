package weir.jobs.search;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.jobs.JobRow;
import weir.jobs.SearchFilter;
import weir.scan.FullScan;

/**
 * What a search has found so far.
 *
 * @param hits exact matches first, and among those what has stopped, then the newest
 * @param tenants those whose name fits the text, as stored
 * @param missing the ids and names in the text that no job was found for, other than file names
 * @param missingFiles the file names in the text that no job was found for
 * @param more further jobs may match beyond the limit
 * @param skipped the scan that could find more, if it was not allowed
 * @param all every match, for a list or an action
 */
public record SearchResult(
        List<Hit> hits,
        List<String> tenants,
        List<String> missing,
        List<String> missingFiles,
        boolean more,
        @Nullable FullScan skipped,
        SearchFilter all) {
    /** Why a job was found, from the surest reason to the loosest. */
    public enum Match {
        JOB_ID("job id"),
        DOCUMENT_ID("document id"),
        START_OF_ID("start of id"),
        FILE_NAME("file name"),
        TENANT("tenant"),
        PART_OF_NAME("part of name"),
        PAYLOAD("payload");

        private final String words;

        Match(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }

    public record Hit(JobRow job, Match match) {}
}
