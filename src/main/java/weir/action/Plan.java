package weir.action;

import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.mapping.ActionsMapping;
import weir.mapping.Caveat;
import weir.mapping.Field;
import weir.mapping.MappedAction;
import weir.mapping.MappedQueue;
import weir.mapping.MappedTable;
import weir.mapping.Stuck;
import weir.queue.Format;
import weir.queue.JobState;
import weir.queue.StuckBy;

/** Gathers the decisions on a preview's jobs, and the totals and consequences that follow from them. */
final class Plan {
    private static final int LINES_OF_EACH = 100;

    private final Statements statements;
    private final @Nullable ActionKind kind;
    private final MappedQueue queue;
    private final Rules rules;
    private final UndoRules undoRules;
    private final PageChoice pageChoice;
    private final List<Step> steps = new ArrayList<>();
    private final Map<String, Integer> skips = new TreeMap<>();
    private final Map<String, Integer> transitions = new TreeMap<>();
    private final Map<Consequence, Long> consequences = new TreeMap<>();
    private final List<Preview.Line> changingLines = new ArrayList<>();
    private final List<Preview.Line> skippedLines = new ArrayList<>();
    private final Map<String, Long> remarks = new LinkedHashMap<>();
    private int revived;
    private @Nullable OffsetDateTime oldestRevived;

    /** With no kind, an undo. */
    Plan(Statements statements, @Nullable ActionKind kind, PageChoice pageChoice) {
        this.statements = statements;
        this.kind = kind;
        this.queue = statements.queue();
        this.rules = new Rules(queue);
        this.undoRules = new UndoRules(statements);
        this.pageChoice = pageChoice;
    }

    void skip(String job, Skip why) {
        skip(job, why.word());
    }

    private void skip(String job, String word) {
        skips.merge(word, 1, Integer::sum);
        if (skippedLines.size() < LINES_OF_EACH) {
            skippedLines.add(new Preview.Line(job, job, word, true));
        }
    }

    /** Adds a job to change, unless Weir's rules or the mapping's are against it. */
    void decide(ActionKind kind, Seen job, Set<Integer> pages) {
        Skip skip = rules.against(kind, job, !pages.isEmpty());
        if (skip != null) {
            skip(job.row().job(), skip);
            return;
        }
        MappedAction.Rule barring = job.ruling().skip();
        if (barring != null) {
            skip(job.row().job(), barring.word());
            return;
        }
        job.ruling().notes().forEach(note -> remarks.merge(note.sentence(), 1L, Long::sum));
        Move move = rules.move(kind, job.state(), !pages.isEmpty());
        JobState after = switch (move) {
            case REVIVE -> JobState.QUEUED;
            case CANCEL -> Rules.cancelled(queue.jobs());
            case PAUSE -> JobState.PARTIAL;
            case DELETE -> JobState.CANCELLED;
            case KEEP, RESTORE, REINSERT -> job.state();
        };
        Seen.PageCounts counts = job.pages();
        add(job, new Step(job.row(), job.document(), move, counts.changing(), null), after);
        note(Consequence.PAGES_LEFT_OUT, pages.isEmpty() ? 0 : pages.size() - counts.eligible());
        note(takeover(), job.leaseExpired());
        Marks marks = job.row().marks();
        boolean spent =
                marks.attempt() != null && marks.maxAttempts() != null && marks.maxAttempts() <= marks.attempt();
        if (kind == ActionKind.CANCEL) {
            MappedTable pageTable = queue.pages();
            note(Consequence.NO_CANCELLED_JOBS, move == Move.CANCEL && after == JobState.FAILED);
            note(
                    Consequence.ATTEMPTS_LEFT,
                    after == JobState.FAILED
                            && queue.jobs().isStored(Field.STATE)
                            && marks.maxAttempts() != null
                            && !spent);
            note(
                    Consequence.NO_CANCELLED_PAGES,
                    pageTable != null && Rules.cancelled(pageTable) == JobState.FAILED ? counts.changing() : 0);
            note(Consequence.ALREADY_ANNOUNCED, queue.mapping().outboxDelivers() && Rules.waits(job.state()));
            note(Consequence.HELD_BACK, !pages.isEmpty());
            note(Consequence.WORKER_MUST_NOTICE, job.state() == JobState.RUNNING && !job.leaseExpired());
        } else {
            note(Consequence.BROUGHT_FORWARD, move == Move.REVIVE && job.state() == JobState.SCHEDULED);
            note(Consequence.PAGES_REDONE, counts.redone());
            note(Consequence.PAGES_STRANDED, counts.changing() - counts.eligible());
            note(Consequence.PAGES_STAY_RUNNING, counts.runningLeft());
            note(Consequence.PAGES_STAY_FAILED, counts.failedLeft());
            note(Consequence.LIMIT_RAISED, move == Move.REVIVE && spent);
        }
    }

    /** What the sign of a stuck job is worth. */
    private Consequence takeover() {
        Stuck stuck = queue.mapping().stuck();
        if (stuck == null || stuck.heartbeat()) {
            return Consequence.WORKER_MAY_LIVE;
        }
        return stuck.since().equals(queue.mapping().jobs().columns().get(Field.ENQUEUED_AT))
                ? Consequence.TIMED_FROM_ENQUEUE
                : Consequence.TIMED_OUT;
    }

    /** Adds a job to restore, if it and its pages are exactly as the action left them. */
    void decideUndo(JobChange change, @Nullable Seen job, boolean undoneBefore) {
        MappedTable jobs = queue.jobs();
        boolean leased = !change.reinserted() && jobs.stateOf(change.before().state()) == JobState.RUNNING;
        Skip skip = undoRules.against(change, job, leased, undoneBefore);
        if (skip != null) {
            skip(change.job(), skip);
            return;
        }
        JobState after = leased ? JobState.QUEUED : jobs.stateOf(change.before().state());
        note(Consequence.LEASE_NOT_RESTORED, leased);
        if (job == null) {
            list(
                    new Step(Row.absent(change.job()), change.document(), Move.REINSERT, 0, change),
                    "deleted",
                    after.word());
            note(Consequence.REINSERTED, true);
            note(Consequence.ANNOUNCED, queue.mapping().outboxDelivers());
        } else if (change.reinserted()) {
            add(job, new Step(job.row(), job.document(), Move.DELETE, 0, change), JobState.CANCELLED);
        } else {
            int pages = change.pages().isEmpty() ? 0 : job.pages().changing();
            boolean rescheduled =
                    !Objects.equals(change.before().readyAt(), change.after().readyAt());
            add(
                    job,
                    new Step(job.row(), job.document(), Move.RESTORE, pages, change),
                    Rules.waits(after) && Rules.waits(job.state())
                            ? rescheduled ? JobState.SCHEDULED : job.state()
                            : after);
            note(Consequence.OUTBOX_STAYS, queue.mapping().outboxDelivers() && Rules.waits(job.state()));
        }
    }

    private void add(Seen job, Step step, JobState after) {
        String stuck = queue.stuckBy() == StuckBy.LEASE ? "expired lease" : "stuck";
        String before = job.leaseExpired() ? stuck : job.state().word();
        list(step, before, step.move() == Move.DELETE ? "deleted" : after.word());
        note(Consequence.DELETED, step.move() == Move.DELETE);
        if (after != JobState.QUEUED || job.state() == JobState.QUEUED) {
            return;
        }
        boolean announced = queue.mapping().outboxDelivers();
        note(Consequence.ANNOUNCED, announced && !Rules.waits(job.state()));
        note(Consequence.ANNOUNCED_AGAIN, announced && isUndo() && !Rules.waits(job.state()));
        OffsetDateTime enqueued = job.enqueuedAt();
        if (announced || (!isUndo() && ActionsMapping.of(queue.mapping()).goesLast())) {
            note(Consequence.GOES_LAST, true);
        } else if (enqueued == null) {
            note(Consequence.PLACE_UNKNOWN, true);
        } else {
            revived++;
            if (oldestRevived == null || enqueued.isBefore(oldestRevived)) {
                oldestRevived = enqueued;
            }
        }
    }

    private void list(Step step, String before, String after) {
        steps.add(step);
        String transition = after.equals(before) ? "stays " + before : before + " → " + after;
        transitions.merge(transition, 1, Integer::sum);
        if (changingLines.size() < LINES_OF_EACH) {
            String pages = step.pages() == 0 ? "" : ", " + Format.counted(step.pages(), "page");
            changingLines.add(new Preview.Line(step.job(), step.job(), transition + pages, false));
        }
    }

    private void note(Consequence consequence, boolean applies) {
        note(consequence, applies ? 1 : 0);
    }

    private void note(Consequence consequence, long count) {
        if (count > 0) {
            consequences.merge(consequence, count, Long::sum);
        }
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

    MappedAction action() {
        return kind == null ? MappedAction.PLAIN : statements.action(kind);
    }

    PageChoice pageChoice() {
        return pageChoice;
    }

    List<Step> steps() {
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

    int revived() {
        return revived;
    }

    @Nullable
    OffsetDateTime oldestRevived() {
        return oldestRevived;
    }
}
