package weir.action.rules;

import org.jspecify.annotations.Nullable;
import weir.model.JobState;

/**
 * As much of a row as tells whether an action applies to it.
 *
 * @param state the job's
 * @param page the page's state, or null if the whole job is meant
 */
public record JobStatus(
        JobState state, boolean leaseExpired, @Nullable JobState page) {}
