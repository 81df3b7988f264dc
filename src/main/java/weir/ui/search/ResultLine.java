package weir.ui.search;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import weir.jobs.JobFilter;
import weir.jobs.JobRow;
import weir.jobs.search.SearchResult;
import weir.model.Dimension;
import weir.model.Format;
import weir.ui.kit.Navigation;

/** One of the search's results: a job, or a link to a list of jobs. */
sealed interface ResultLine {
    void open(Navigation navigation);

    /** A key that stays the same while a running search adds results, so that the selection can be kept. */
    String identity();

    record Job(JobRow job) implements ResultLine {
        @Override
        public void open(Navigation navigation) {
            navigation.showJob(job.key());
        }

        @Override
        public String identity() {
            return job.key();
        }
    }

    record Listing(String identity, String title, JobFilter filter) implements ResultLine {
        @Override
        public void open(Navigation navigation) {
            navigation.showJobs(filter);
        }
    }

    /** The pages of one document make one line, for the page that needs attention most. */
    static List<ResultLine> of(SearchResult found) {
        List<ResultLine> results = new ArrayList<>();
        for (Dimension.Value value : found.names()) {
            results.add(new Listing(
                    value.label(),
                    "All jobs " + value.dimension().phrase(value.name()),
                    JobFilter.ALL.with(value.dimension(), value.name())));
        }
        Set<String> documents = new HashSet<>();
        List<Job> jobs = found.hits().stream()
                .filter(hit -> hit.job().page() == null
                        || hit.job().document() == null
                        || hit.match().equals(SearchResult.Match.JOB_ID)
                        || documents.add(hit.job().document()))
                .map(hit -> new Job(hit.job()))
                .toList();
        boolean onlyByDimension = !found.names().isEmpty()
                && found.hits().stream().allMatch(hit -> hit.match().isDimension());
        if ((jobs.size() > 1 || (found.more() && !jobs.isEmpty())) && !onlyByDimension) {
            Integer count = found.all().count();
            results.add(new Listing(
                    "all found",
                    count == null ? "List all jobs that match" : "List the " + Format.counted(count, "job") + " found",
                    JobFilter.ALL.withSearched(found.all())));
        }
        results.addAll(jobs);
        return results;
    }
}
