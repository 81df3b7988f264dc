package weir.action.preview;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.action.journal.SkipReason;
import weir.action.rules.ActionType;
import weir.action.rules.Move;
import weir.action.rules.PageSelection;
import weir.action.rules.PlannedChange;
import weir.action.rules.PreviewNote;
import weir.action.rules.SwitchChange;
import weir.action.rules.WriteStatements;
import weir.mapping.action.MappedAction;
import weir.mapping.resolve.Caveat;
import weir.mapping.resolve.MappedQueue;
import weir.model.Format;

/** The changes and skips of a preview, with their totals and notes. {@link JobDecider} fills it. */
public final class ActionPlan {
    private static final int LINES_OF_EACH = 100;

    private final WriteStatements statements;
    private final @Nullable ActionType type;
    private final PageSelection pageSelection;

    @Nullable
    SwitchChange switchChange;

    final PlannedChanges changes;
    final Map<String, Integer> skips = new TreeMap<>();
    final Map<String, Integer> transitions = new TreeMap<>();
    final Map<PreviewNote, Long> notes = new TreeMap<>();
    private final List<Preview.Line> changingLines = new ArrayList<>();
    private final List<Preview.Line> skippedLines = new ArrayList<>();
    private final Map<String, Long> remarks = new LinkedHashMap<>();

    /** The type is null for an undo, a pause and a resume. A large plan keeps its changes in a file in the folder. */
    ActionPlan(WriteStatements statements, @Nullable ActionType type, PageSelection pageSelection, Path folder) {
        this.statements = statements;
        this.type = type;
        this.pageSelection = pageSelection;
        this.changes = new PlannedChanges(folder);
    }

    void skip(String job, SkipReason why) {
        skip(job, why.word(), "");
    }

    /** The detail follows the word on the job's own line. */
    void skip(String job, String word, String detail) {
        skips.merge(word, 1, Integer::sum);
        if (skippedLines.size() < LINES_OF_EACH) {
            skippedLines.add(new Preview.Line(job, job, word + detail, true));
        }
    }

    void list(PlannedChange change, String before, String after) {
        changes.add(change);
        String transition = after.equals(before) ? "stays " + before : before + " → " + after;
        transitions.merge(transition, 1, Integer::sum);
        if (changingLines.size() < LINES_OF_EACH) {
            String pages = change.pages() == 0 ? "" : ", " + Format.counted(change.pages(), "page");
            changingLines.add(new Preview.Line(change.job(), change.job(), transition + pages, false));
        }
    }

    void note(PreviewNote note, boolean applies) {
        note(note, applies ? 1 : 0);
    }

    void note(PreviewNote note, long count) {
        if (count > 0) {
            notes.merge(note, count, Long::sum);
        }
    }

    /** Adds a note that is no {@link PreviewNote}, such as a mapping's. Each call counts one job for its {jobs}. */
    void remark(String sentence) {
        remarks.merge(sentence, 1L, Long::sum);
    }

    public MappedQueue queue() {
        return statements.queue();
    }

    public WriteStatements statements() {
        return statements;
    }

    /** Null unless it pauses or resumes a named queue, and so changes no job. */
    public @Nullable SwitchChange switchChange() {
        return switchChange;
    }

    public boolean isUndo() {
        return type == null;
    }

    /** Not for an undo, which has none. */
    ActionType type() {
        return Objects.requireNonNull(type);
    }

    boolean isOfChosenPages() {
        return !pageSelection.numbers().isEmpty();
    }

    public MappedAction action() {
        return type == null ? MappedAction.PLAIN : statements.action(type);
    }

    /** What the mapping adds to one of this plan's moves. */
    public MappedAction action(Move move) {
        if (move == Move.DELETE) {
            return statements.action(ActionType.CANCEL);
        }
        if (move == Move.RESTORE) {
            return MappedAction.restoring(statements.actions().restorable());
        }
        return type != null && move == type.move() ? action() : MappedAction.PLAIN;
    }

    public PageSelection pageSelection() {
        return pageSelection;
    }

    List<String> notes() {
        return Stream.of(
                        remarks.entrySet().stream()
                                .map(each -> each.getKey().replace("{jobs}", Format.counted(each.getValue(), "job"))),
                        notes.entrySet().stream().map(each -> each.getKey().describe(each.getValue())),
                        queue().caveats(Caveat.OutOfReach.class).map(Caveat::sentence),
                        queue().caveats(Caveat.Filtered.class).map(Caveat::sentence))
                .flatMap(sentences -> sentences)
                .toList();
    }

    /** Named by their keys only. */
    List<Preview.Line> lines() {
        return Stream.concat(changingLines.stream(), skippedLines.stream()).toList();
    }
}
