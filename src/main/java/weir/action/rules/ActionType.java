package weir.action.rules;

import java.util.Locale;

/** What a person can do to jobs and pages. An undo is not among these, since its target is an earlier action. */
public enum ActionType {
    RETRY,
    REQUEUE,
    CANCEL;

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String title() {
        return name().charAt(0) + word().substring(1);
    }
}
