package weir.service;

import org.jspecify.annotations.Nullable;

/**
 * What a person gave to confirm an action. It checks nothing itself: {@link QueueActions} does.
 *
 * @param count the number of jobs that they typed; null if they typed none
 */
public record Confirmation(
        Front front, String reason, @Nullable Integer count) {
    /** Where it was given, which decides when the count is needed. */
    public enum Front {
        /** The count is needed on production, and for a large action anywhere: a click is easily made. */
        WINDOW,
        /** The count is needed on production only: a script cannot know the count beforehand. */
        COMMAND_LINE
    }
}
