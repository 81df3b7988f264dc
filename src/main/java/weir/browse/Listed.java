package weir.browse;

import org.jspecify.annotations.Nullable;

/** A job in a list, with the value that it was sorted by: the next page goes on from there, even if the job changes. */
public record Listed(JobRow job, @Nullable String sortValue) {
    Ordering.Place place() {
        return new Ordering.Place(sortValue, job.key());
    }
}
