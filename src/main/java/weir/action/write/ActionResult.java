package weir.action.write;

import java.util.Map;
import weir.action.journal.ActionOutcome;
import weir.action.journal.JournalEntry;
import weir.action.journal.SkipReason;

/**
 * The result of applying a preview.
 *
 * @param skippedLate the first jobs that the preview promised and the write had to skip, by key
 */
public record ActionResult(JournalEntry entry, Map<String, SkipReason> skippedLate) {
    public ActionOutcome outcome() {
        return entry.outcome();
    }
}
