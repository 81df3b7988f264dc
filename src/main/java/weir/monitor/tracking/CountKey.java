package weir.monitor.tracking;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.model.JobState;

/** What jobs are counted by: the named queue, the state column's raw value, what it means, and the attempt number. */
public record CountKey(@Nullable String queue, @Nullable String value, JobState state, int attempt) {
    CountKey in(JobState shown) {
        return shown == state ? this : new CountKey(queue, value, shown, attempt);
    }

    /** Written out, as is {@link #hashCode}: both run for every row, and a record's own are slow until compiled. */
    @Override
    public boolean equals(Object other) {
        return other instanceof CountKey that
                && state == that.state
                && attempt == that.attempt
                && Objects.equals(value, that.value)
                && Objects.equals(queue, that.queue);
    }

    @Override
    public int hashCode() {
        return ((Objects.hashCode(queue) * 31 + Objects.hashCode(value)) * 31 + state.hashCode()) * 31 + attempt;
    }
}
