package weir.action.rules;

import java.util.Locale;
import weir.model.Format;

/** What a person can do to jobs and pages. An undo is not among these, since its target is an earlier action. */
public enum ActionType {
    RETRY(
            "Queues failed or partial jobs again. Finished pages are not redone.",
            "Queue it again. Only failed pages are reset, and finished pages are not redone."),
    REQUEUE(
            "Queues finished, partial or abandoned jobs again, from the start.",
            "Queue it again from the start, finished pages included."),
    CANCEL("Cancels waiting, partial or abandoned jobs, or unfinished pages.", "Cancel it, so that no worker runs it.");

    private final String commandHelp;
    private final String buttonHelp;

    ActionType(String commandHelp, String buttonHelp) {
        this.commandHelp = commandHelp;
        this.buttonHelp = buttonHelp;
    }

    /** The name of its command, and its name in the journal. */
    public String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The text of its button. */
    public String title() {
        return Format.capital(word().replace('-', ' '));
    }

    public String commandHelp() {
        return commandHelp;
    }

    public String buttonHelp() {
        return buttonHelp;
    }
}
