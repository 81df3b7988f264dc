package weir.action.rules;

import org.jspecify.annotations.Nullable;
import weir.model.JobState;

/**
 * The state of a job or page on a screen, which is enough to enable or disable an action's button.
 *
 * @param state the job's
 * @param page the page's state, or null if the whole job is meant
 */
public record JobStatus(
        JobState state, boolean leaseExpired, @Nullable JobState page) {}
