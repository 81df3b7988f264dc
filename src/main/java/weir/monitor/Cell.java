package weir.monitor;

import org.jspecify.annotations.Nullable;
import weir.queue.JobState;

/** What jobs are counted by: the state column's raw value, what it means, and the attempt number. */
record Cell(@Nullable String value, JobState state, int attempt) {
    /** Whether an unfinished job has had a run before any that it is in now. */
    boolean isRetry() {
        return attempt > (state == JobState.RUNNING ? 1 : 0);
    }
}
