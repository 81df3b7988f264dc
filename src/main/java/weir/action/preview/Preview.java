package weir.action.preview;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.action.journal.ActionPlace;
import weir.action.journal.ActionRecord;
import weir.action.journal.SkipReason;
import weir.action.rules.PreviewNote;
import weir.mapping.resolve.MappedQueue;
import weir.model.Format;

/**
 * What an action would do, with its set of rows frozen. It holds no transaction, and can be kept for any time.
 *
 * @param action its word, or "undo"
 * @param target in words, with the named queue if there is one
 * @param place the server, database, table and named queue that were read
 * @param undoes for an undo, the earlier action's id
 * @param lines the first jobs that change, then the first that are skipped
 * @param placeInLine null if no job joins the backlog
 */
public record Preview(
        String action,
        String target,
        ActionPlace place,
        @Nullable String undoes,
        ActionPlan plan,
        List<Line> lines,
        @Nullable PlaceInLine placeInLine) {
    /** From this many jobs to change, the count has to be typed. */
    private static final int LARGE = 100;

    /**
     * One of the first few jobs.
     *
     * @param name as people know it: the file, with its tenant, or else the key
     * @param change such as "failed → queued, 1 page", or the word for the skip
     */
    public record Line(String job, String name, String change, boolean skipped) {}

    /** Such as "Retry page 34 of invoice-1.pdf (acme)". */
    public String title() {
        return ActionRecord.title(action, target);
    }

    /** What changes, in the unit that was chosen: such as "1 page" or "1,200 jobs". */
    public String subject() {
        return plan.isOfChosenPages() && changing() == 1 ? Format.counted(pages(), "page") : counted(changing());
    }

    /** Such as "3 jobs", or "1 queue" for a pause or a resume. */
    public String counted(int count) {
        return Format.counted(count, ActionRecord.noun(action));
    }

    /** The jobs that would change. */
    public int changing() {
        return plan.changes.size();
    }

    /** The rows of the pages table that would change with them. */
    public long pages() {
        return changes().pages();
    }

    /** By {@link SkipReason#word}. */
    public Map<String, Integer> skips() {
        return Collections.unmodifiableMap(plan.skips);
    }

    /** The sentence for one of those words, or for one in the outcome. */
    public String explain(String skip) {
        return SkipReason.explain(skip, queue().mapping());
    }

    public int skipped() {
        return skips().values().stream().mapToInt(Integer::intValue).sum();
    }

    /** Pages that the target names and that stay as they are, though their job changes. */
    public int pagesLeftOut() {
        return plan.notes.getOrDefault(PreviewNote.PAGES_LEFT_OUT, 0L).intValue();
    }

    /** Such as "1 job and 33 pages will change; 2 will be skipped." */
    public String summary() {
        if (changing() + skipped() == 0) {
            return "No job matches.";
        }
        String andPages = pages() == 0 ? "" : " and " + Format.counted(pages(), "page");
        String change = (changing() == 0 ? "Nothing" : counted(changing()) + andPages) + " will change";
        return change + (skipped() == 0 ? "." : "; " + counted(skipped()) + " will be skipped.");
    }

    /** How the jobs change, such as "failed → queued", with how many do so. */
    public Map<String, Integer> transitions() {
        return Collections.unmodifiableMap(plan.transitions);
    }

    /** Sentences on consequences that the counts do not show. */
    public List<String> notes() {
        return plan.notes();
    }

    public boolean isLarge() {
        return changing() >= LARGE;
    }

    public MappedQueue queue() {
        return plan.queue();
    }

    public PlannedChanges changes() {
        return plan.changes;
    }
}
