package weir.action.journal;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.model.Format;
import weir.model.Worded;

/**
 * How far an action has come, in jobs. Once it has ended, changed, skipped and in doubt add up to previewed.
 *
 * @param pages the rows of the pages table that changed with those jobs
 * @param inDoubt jobs whose commit was cut off, and whose outcome is not yet known
 * @param skips by {@link SkipReason#word}
 * @param problem why it broke off, or what the database said when it refused a job
 * @param noun "job", or "queue" for a pause or a resume. It is not stored: a {@link JournalEntry} sets it from its intent
 */
public record ActionOutcome(
        Status status,
        int changed,
        long pages,
        int inDoubt,
        Map<String, Integer> skips,
        @Nullable String problem,
        @JsonIgnore String noun) {
    public enum Status implements Worded {
        RUNNING,
        FINISHED,
        STOPPED,
        /** An error, a lost connection or the end of Weir broke it off. */
        INTERRUPTED,
        /** Known only from the shared audit table, which holds what committed and nothing else. */
        SHARED
    }

    public ActionOutcome {
        skips = new TreeMap<>(skips);
    }

    public ActionOutcome(
            Status status, int changed, long pages, int inDoubt, Map<String, Integer> skips, @Nullable String problem) {
        this(status, changed, pages, inDoubt, skips, problem, "job");
    }

    ActionOutcome counting(String what) {
        return new ActionOutcome(status, changed, pages, inDoubt, skips, problem, what);
    }

    public int skipped() {
        return skips.values().stream().mapToInt(Integer::intValue).sum();
    }

    /** Such as "3 jobs and 12 pages changed, 1 skipped (1 live lease)". */
    public String describe() {
        return counts(skips.entrySet().stream()
                .map(skip -> Format.count(skip.getValue()) + " " + skip.getKey())
                .collect(Collectors.joining(", ", " (", ")")));
    }

    /** As {@link #describe}, and says first if the action did not simply run to its end. */
    public String describeWithStatus() {
        return unusualStatus() + describe();
    }

    /** The same, less the reasons for skipping. */
    public String inBrief() {
        return unusualStatus() + counts("");
    }

    private String unusualStatus() {
        return status == Status.FINISHED || status == Status.SHARED ? "" : Format.capital(status.word()) + ": ";
    }

    private String counts(String reasons) {
        return Format.counted(changed, noun)
                + (pages == 0 ? "" : " and " + Format.counted(pages, "page"))
                + " changed"
                + (skips.isEmpty() ? "" : ", " + Format.count(skipped()) + " skipped" + reasons)
                + (inDoubt == 0 ? "" : ", " + Format.count(inDoubt) + " in doubt");
    }
}
