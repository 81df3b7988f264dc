package weir.action;

import java.util.Comparator;

/** One action and what came of it. */
public record JournalEntry(Intent intent, Outcome outcome) {
    static final Comparator<JournalEntry> NEWEST_FIRST =
            Comparator.comparing(entry -> entry.intent().at(), Comparator.reverseOrder());

    public String id() {
        return intent.id();
    }
}
