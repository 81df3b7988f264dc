package weir.action;

import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.mapping.MappedQueue;
import weir.mapping.MappedTable;
import weir.queue.Format;
import weir.queue.JobState;

/** Gathers the decisions on a preview's jobs, and the totals and consequences that follow from them. */
final class Plan {
    private static final int LINES_OF_EACH = 100;

    private final MappedQueue queue;
    private final PageChoice pageChoice;
    private final List<Step> steps = new ArrayList<>();
    private final Map<String, Integer> skips = new TreeMap<>();
    private final Map<String, Integer> transitions = new TreeMap<>();
    private final Map<Consequence, Long> consequences = new TreeMap<>();
    private final List<Preview.Line> changingLines = new ArrayList<>();
    private final List<Preview.Line> skippedLines = new ArrayList<>();
    private int revived;
    private @Nullable OffsetDateTime oldestRevived;

    Plan(MappedQueue queue, PageChoice pageChoice) {
        this.queue = queue;
        this.pageChoice = pageChoice;
    }

    void skip(String job, Skip why) {
        skips.merge(why.word(), 1, Integer::sum);
        if (skippedLines.size() < LINES_OF_EACH) {
            skippedLines.add(new Preview.Line(job, job, why.word(), why));
        }
    }

    /** Adds a job to change, unless the rules are against it. */
    void decide(ActionKind kind, Seen job, Set<Integer> pages) {
        Rules rules = new Rules(queue);
        Skip skip = rules.against(kind, job, !pages.isEmpty());
        if (skip != null) {
            skip(job.row().job(), skip);
            return;
        }
        Move move = rules.move(kind, job.state(), !pages.isEmpty());
        JobState after = switch (move) {
            case REVIVE -> JobState.QUEUED;
            case CANCEL -> Rules.cancelled(queue.jobs());
            case PAUSE -> JobState.PARTIAL;
            case KEEP, RESTORE -> job.state();
        };
        Seen.PageCounts counts = job.pages();
        add(job, new Step(job.row(), job.document(), move, counts.changing(), null), after);
        note(Consequence.PAGES_LEFT_OUT, pages.isEmpty() ? 0 : pages.size() - counts.eligible());
        note(Consequence.WORKER_MAY_LIVE, job.leaseExpired());
        if (kind == ActionKind.CANCEL) {
            MappedTable pageTable = queue.pages();
            note(Consequence.NO_CANCELLED_JOBS, move == Move.CANCEL && after == JobState.FAILED);
            note(
                    Consequence.NO_CANCELLED_PAGES,
                    pageTable != null && Rules.cancelled(pageTable) == JobState.FAILED ? counts.changing() : 0);
            note(Consequence.HELD_BACK, !pages.isEmpty());
            note(Consequence.WORKER_MUST_NOTICE, job.state() == JobState.RUNNING && !job.leaseExpired());
        } else {
            Marks marks = job.row().marks();
            note(Consequence.PAGES_REDONE, counts.redone());
            note(Consequence.PAGES_STRANDED, counts.changing() - counts.eligible());
            note(Consequence.PAGES_STAY_RUNNING, counts.runningLeft());
            note(Consequence.PAGES_STAY_FAILED, counts.failedLeft());
            note(
                    Consequence.LIMIT_RAISED,
                    move == Move.REVIVE
                            && marks.attempt() != null
                            && marks.maxAttempts() != null
                            && marks.maxAttempts() <= marks.attempt());
        }
    }

    /** Adds a job to restore, if it and its pages are exactly as the action left them. */
    void decideUndo(JobChange change, @Nullable Seen job) {
        if (job == null) {
            skip(change.job(), Skip.GONE);
            return;
        }
        boolean leased = queue.jobs().stateOf(change.before().state()) == JobState.RUNNING;
        if (job.row().version() != change.afterVersion()
                || !job.row().marks().equals(change.after())
                || job.pages().changing() < change.pageCount()) {
            skip(change.job(), Skip.MOVED);
        } else if (new Rules(queue).mayStillRun(job) || (leased && job.leaseAhead())) {
            skip(change.job(), Skip.LIVE_LEASE);
        } else if (leased && job.state() == JobState.QUEUED && change.pages().isEmpty()) {
            skip(change.job(), Skip.LEASE_NOT_RESTORED);
        } else {
            Marks restored = BatchWrite.restorable(queue.jobs(), change.before());
            add(
                    job,
                    new Step(
                            job.row(),
                            job.document(),
                            Move.RESTORE,
                            change.pages().isEmpty() ? 0 : job.pages().changing(),
                            change),
                    queue.jobs().stateOf(restored.state()));
            note(Consequence.LEASE_NOT_RESTORED, leased);
            note(Consequence.OUTBOX_STAYS, queue.mapping().outboxDelivers() && job.state() == JobState.QUEUED);
        }
    }

    private void add(Seen job, Step step, JobState after) {
        steps.add(step);
        String before = job.leaseExpired() ? "expired lease" : job.state().word();
        String transition = after == job.state() ? "stays " + before : before + " → " + after.word();
        transitions.merge(transition, 1, Integer::sum);
        if (changingLines.size() < LINES_OF_EACH) {
            String pages = step.pages() == 0 ? "" : ", " + Format.counted(step.pages(), "page");
            changingLines.add(new Preview.Line(step.job(), step.job(), transition + pages, null));
        }
        if (after == JobState.QUEUED && job.state() != JobState.QUEUED) {
            revived++;
            note(Consequence.ANNOUNCED, queue.mapping().outboxDelivers());
            OffsetDateTime enqueued = job.enqueuedAt();
            if (enqueued != null && (oldestRevived == null || enqueued.isBefore(oldestRevived))) {
                oldestRevived = enqueued;
            }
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
        return Stream.concat(
                        consequences.entrySet().stream()
                                .map(each -> each.getKey().describe(each.getValue())),
                        queue.notes().stream().filter(note -> note.startsWith("Row-level security")))
                .collect(Collectors.toUnmodifiableList());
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
