package weir.action.follow;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.model.Format;

/**
 * What has become of an action's jobs so far.
 *
 * @param fates how many of the followed jobs have met each; none is zero
 * @param complete no job of the action was left out for being one too many
 * @param warning a sign that workers do not heed the action, for which an undo is the cure
 */
public record FollowUp(
        Map<JobFate, Integer> fates,
        boolean complete,
        @Nullable String warning) {
    public FollowUp {
        fates = Collections.unmodifiableMap(new TreeMap<>(fates));
    }

    public int count(JobFate fate) {
        return fates.getOrDefault(fate, 0);
    }

    public int followed() {
        return fates.values().stream().mapToInt(Integer::intValue).sum();
    }

    public int pickedUp() {
        return count(JobFate.SUCCEEDED) + count(JobFate.FAILED_AGAIN) + count(JobFate.RUNNING);
    }

    /** Whether no job is running, or is due and waits for its first attempt since the action. */
    public boolean isSettled() {
        return count(JobFate.WAITING) + count(JobFate.RUNNING) == 0;
    }

    /** Such as "Workers have picked up 3 of 4 jobs: 2 succeeded, 1 failed again, 1 still waiting." */
    public String describe() {
        if (followed() == 0) {
            return "It left no job waiting, so there is nothing to follow.";
        }
        return "Workers have picked up " + Format.count(pickedUp()) + " of " + (complete ? "" : "the first ")
                + Format.counted(followed(), "job")
                + fates.entrySet().stream()
                        .map(fate -> Format.count(fate.getValue()) + " "
                                + fate.getKey().words())
                        .collect(Collectors.joining(", ", ": ", "."));
    }
}
