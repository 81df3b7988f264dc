package weir.action.journal;

import java.util.Comparator;
import weir.secrets.Secrets;

/** One action and what came of it. */
public record JournalEntry(ActionRecord intent, ActionOutcome outcome) {
    public static final Comparator<JournalEntry> NEWEST_FIRST =
            Comparator.comparing(entry -> entry.intent().at(), Comparator.reverseOrder());

    public JournalEntry {
        outcome = outcome.counting(ActionRecord.noun(intent.action()));
    }

    public String id() {
        return intent.id();
    }

    /** As it may be shown. A reason, a filter or the database's refusal can quote a secret. */
    public JournalEntry masked(Secrets secrets) {
        return new JournalEntry(
                new ActionRecord(
                        intent.id(),
                        intent.at(),
                        intent.who(),
                        intent.role(),
                        intent.queue(),
                        intent.action(),
                        secrets.mask(intent.target()),
                        secrets.mask(intent.reason()),
                        intent.undoes(),
                        intent.previewed(),
                        intent.names().stream().map(secrets::mask).toList()),
                new ActionOutcome(
                        outcome.status(),
                        outcome.changed(),
                        outcome.pages(),
                        outcome.inDoubt(),
                        outcome.skips(),
                        secrets.maskNullable(outcome.problem())));
    }
}
