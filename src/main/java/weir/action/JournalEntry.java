package weir.action;

/** One action and what came of it. */
public record JournalEntry(Intent intent, Outcome outcome) {
    public String id() {
        return intent.id();
    }
}
