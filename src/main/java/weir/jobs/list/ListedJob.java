package weir.jobs.list;

import org.jspecify.annotations.Nullable;
import weir.jobs.JobRow;

/** A job in a list, with the value that it was sorted by: the next page goes on from there, even if the job changes. */
public record ListedJob(JobRow job, @Nullable String sortValue) {
    JobOrder.Place place() {
        return new JobOrder.Place(sortValue, job.key());
    }
}
