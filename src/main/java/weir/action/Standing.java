package weir.action;

import org.jspecify.annotations.Nullable;
import weir.queue.JobState;

/**
 * As much of a row as tells whether an action applies to it.
 *
 * @param state the job's
 * @param page the page's state, or null if the whole job is meant
 */
public record Standing(
        JobState state, boolean leaseExpired, @Nullable JobState page) {}
