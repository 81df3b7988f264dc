package weir.action;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.mapping.Caveat;
import weir.mapping.MappedAction;
import weir.mapping.MappedQueue;
import weir.queue.Format;

/** The steps of a preview, with their totals and consequences. {@link Decisions} fills it. */
final class Plan {
    private static final int LINES_OF_EACH = 100;

    private final Statements statements;
    private final @Nullable ActionKind kind;
    private final MappedQueue queue;

    private final PageChoice pageChoice;
    private final StepList steps;
    private final Map<String, Integer> skips = new TreeMap<>();
    private final Map<String, Integer> transitions = new TreeMap<>();
    private final Map<Consequence, Long> consequences = new TreeMap<>();
    private final List<Preview.Line> changingLines = new ArrayList<>();
    private final List<Preview.Line> skippedLines = new ArrayList<>();
    private final Map<String, Long> remarks = new LinkedHashMap<>();

    /** With no kind, an undo. */
    Plan(Statements statements, @Nullable ActionKind kind, PageChoice pageChoice, StepList steps) {
        this.steps = steps;
        this.statements = statements;
        this.kind = kind;
        this.queue = statements.queue();

        this.pageChoice = pageChoice;
    }

    void skip(String job, Skip why) {
        skip(job, why.word());
    }

    void skip(String job, String word) {
        skip(job, word, "");
    }

    /** The detail follows the word on the job's own line. */
    void skip(String job, String word, String detail) {
        skips.merge(word, 1, Integer::sum);
        if (skippedLines.size() < LINES_OF_EACH) {
            skippedLines.add(new Preview.Line(job, job, word + detail, true));
        }
    }

    void list(Step step, String before, String after) {
        steps.add(step);
        String transition = after.equals(before) ? "stays " + before : before + " → " + after;
        transitions.merge(transition, 1, Integer::sum);
        if (changingLines.size() < LINES_OF_EACH) {
            String pages = step.pages() == 0 ? "" : ", " + Format.counted(step.pages(), "page");
            changingLines.add(new Preview.Line(step.job(), step.job(), transition + pages, false));
        }
    }

    void note(Consequence consequence, boolean applies) {
        note(consequence, applies ? 1 : 0);
    }

    void note(Consequence consequence, long count) {
        if (count > 0) {
            consequences.merge(consequence, count, Long::sum);
        }
    }

    /** A sentence of the mapping's, or about its tables, holds for another job. */
    void remark(String sentence) {
        remarks.merge(sentence, 1L, Long::sum);
    }

    MappedQueue queue() {
        return queue;
    }

    Statements statements() {
        return statements;
    }

    boolean isUndo() {
        return kind == null;
    }

    boolean isCancel() {
        return kind == ActionKind.CANCEL;
    }

    MappedAction action() {
        return kind == null ? MappedAction.PLAIN : statements.action(kind);
    }

    /** The mapping's part in one of this plan's moves. */
    MappedAction action(Move move) {
        return switch (move) {
            case REVIVE, CANCEL -> action();
            case DELETE -> statements.action(ActionKind.CANCEL);
            case PAUSE, KEEP, RESTORE, REINSERT -> MappedAction.PLAIN;
        };
    }

    PageChoice pageChoice() {
        return pageChoice;
    }

    StepList steps() {
        return steps;
    }

    Map<String, Integer> skips() {
        return Collections.unmodifiableMap(skips);
    }

    Map<String, Integer> transitions() {
        return Collections.unmodifiableMap(transitions);
    }

    List<String> notes() {
        return Stream.of(
                        remarks.entrySet().stream()
                                .map(each -> each.getKey().replace("{jobs}", Format.counted(each.getValue(), "job"))),
                        consequences.entrySet().stream()
                                .map(each -> each.getKey().describe(each.getValue())),
                        queue.caveats(Caveat.Filtered.class).map(Caveat::sentence))
                .flatMap(sentences -> sentences)
                .toList();
    }

    /** Named by their keys only. */
    List<Preview.Line> lines() {
        return Stream.concat(changingLines.stream(), skippedLines.stream()).toList();
    }

    int pagesLeftOut() {
        return consequences.getOrDefault(Consequence.PAGES_LEFT_OUT, 0L).intValue();
    }
}
