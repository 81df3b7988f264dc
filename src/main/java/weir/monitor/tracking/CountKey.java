package weir.monitor.tracking;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.model.JobState;

/** What jobs are counted by: the state column's raw value, what it means, and the attempt number. */
public record CountKey(@Nullable String value, JobState state, int attempt) {
    /** Whether an unfinished job has had a run before any that it is in now. */
    public boolean isRetry() {
        return attempt > (state == JobState.RUNNING ? 1 : 0);
    }

    /** Written out, as is {@link #hashCode}: both run for every row, and a record's own are slow until compiled. */
    @Override
    public boolean equals(Object other) {
        return other instanceof CountKey that
                && state == that.state
                && attempt == that.attempt
                && Objects.equals(value, that.value);
    }

    @Override
    public int hashCode() {
        return (Objects.hashCode(value) * 31 + state.hashCode()) * 31 + attempt;
    }
}
