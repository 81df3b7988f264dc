package weir.action;

import java.util.Map;

/**
 * What an action came to.
 *
 * @param skippedLate the first jobs that the preview promised and the write had to skip, by key
 */
public record Result(JournalEntry entry, Map<String, Skip> skippedLate) {
    public Outcome outcome() {
        return entry.outcome();
    }
}
