package weir.action.rules;

import java.time.Duration;
import weir.model.UsageException;

/**
 * An action as a person asks for it.
 *
 * @param holdFor how long a hold lasts; the other actions ignore it
 */
public record ActionRequest(ActionType type, ActionTarget target, Duration holdFor) {
    public static final Duration USUAL_HOLD = Duration.ofHours(1);
    private static final Duration LONGEST_HOLD = Duration.ofDays(30);

    public ActionRequest {
        requireHoldLength(holdFor);
    }

    public ActionRequest(ActionType type, ActionTarget target) {
        this(type, target, USUAL_HOLD);
    }

    public static void requireHoldLength(Duration length) {
        if (length.toSeconds() < 1 || length.compareTo(LONGEST_HOLD) > 0) {
            throw new UsageException("A hold lasts from 1 second to " + LONGEST_HOLD.toDays()
                    + " days, so that a forgotten one loses nothing.");
        }
    }
}
