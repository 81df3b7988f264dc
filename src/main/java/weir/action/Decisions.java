package weir.action;

import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weir.mapping.ActionsMapping;
import weir.mapping.Field;
import weir.mapping.MappedAction;
import weir.mapping.MappedQueue;
import weir.mapping.MappedTable;
import weir.mapping.OutboxRules;
import weir.queue.Format;
import weir.queue.JobState;
import weir.queue.StuckBy;

/** Decides for each job of a preview what becomes of it and what a person should know, and enters that in the plan. */
final class Decisions {
    private final Plan plan;
    private final MappedQueue queue;
    private final Rules rules;
    private final CancelledRuns cancelledRuns;
    private final UndoRules undoRules;

    /** A step that no rule is against, and how to enter it in the plan if no index is either. */
    private record Candidate(Step step, Runnable enter) {}

    private final List<Candidate> candidates = new ArrayList<>();
    private final Conflicts conflicts;
    private final Places places;
    private final boolean hasPriority;
    private final ZonedDateTime now;

    Decisions(Plan plan, CancelledRuns cancelledRuns, Conflicts conflicts, Places places, ZonedDateTime now) {
        this.conflicts = conflicts;
        this.places = places;
        this.now = now;
        this.plan = plan;
        this.queue = plan.queue();
        this.hasPriority = ClaimOrder.hasPriority(queue.jobs());
        this.rules = new Rules(queue);
        this.cancelledRuns = cancelledRuns;
        this.undoRules = new UndoRules(plan.statements(), cancelledRuns);
    }

    /** Enters the jobs that have been decided on since the last call, less those that would conflict. */
    void flush() {
        conflicts.read(candidates.stream().map(Candidate::step).toList());
        for (Candidate candidate : candidates) {
            if (conflicts.admit(candidate.step().job())) {
                candidate.enter().run();
            }
        }
        candidates.clear();
    }

    @Nullable
    Overtaking overtaking() {
        return places.overtaking();
    }

    /**
     * Adds a job to change, unless Weir's rules or the mapping's are against it.
     *
     * @param unpublished see {@link Statements#unpublished}
     */
    void decide(ActionKind kind, Seen job, Set<Integer> pages, boolean unpublished) {
        Skip skip = rules.against(kind, job, !pages.isEmpty());
        if (skip == null) {
            skip = cancelledRuns.against(kind, job);
        }
        if (skip != null) {
            plan.skip(
                    job.row().job(),
                    skip.word(),
                    skip == Skip.NOT_DUE ? until(job.row().marks().due()) : "");
            return;
        }
        MappedAction.Rule barring = job.ruling().skip();
        if (barring != null) {
            plan.skip(job.row().job(), barring.word());
            return;
        }
        Move move = rules.move(kind, job.state(), !pages.isEmpty());
        JobState after = switch (move) {
            case REVIVE -> JobState.QUEUED;
            case CANCEL -> Rules.cancelled(queue.jobs());
            case PAUSE -> JobState.PARTIAL;
            case DELETE -> JobState.CANCELLED;
            case KEEP, RESTORE, REINSERT -> job.state();
        };
        boolean announced = isAnnounced(job, after);
        if (announced && unpublished) {
            skipUnpublished(job.row().job());
            return;
        }
        Step step = Step.of(job, move, job.pages(), null, announced);
        candidates.add(new Candidate(step, () -> enter(kind, job, pages, step, after)));
    }

    private String until(@Nullable Instant due) {
        if (due == null || due.equals(Instant.MAX) || !due.isAfter(now.toInstant())) {
            return "";
        }
        return " until "
                + DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss z", Locale.ROOT)
                        .format(due.atZone(now.getZone())) + " (in "
                + Format.duration(
                        (double) Duration.between(now.toInstant(), due).toSeconds()) + ")";
    }

    private void enter(ActionKind kind, Seen job, Set<Integer> pages, Step step, JobState after) {
        Move move = step.move();
        job.ruling().notes().forEach(note -> plan.remark(note.sentence()));
        Seen.PageCounts counts = job.pages();
        add(job, step, after);
        plan.note(Consequence.PAGES_LEFT_OUT, pages.isEmpty() ? 0 : pages.size() - counts.eligible());
        plan.note(
                queue.stuckBy() == StuckBy.TIMEOUT ? Consequence.TIMED_OUT : Consequence.WORKER_MAY_LIVE,
                job.leaseExpired());
        Marks marks = job.row().marks();
        boolean spent =
                marks.attempt() != null && marks.maxAttempts() != null && marks.maxAttempts() <= marks.attempt();
        if (kind == ActionKind.CANCEL) {
            MappedTable pageTable = queue.pages();
            plan.note(Consequence.NO_CANCELLED_JOBS, move == Move.CANCEL && after == JobState.FAILED);
            plan.note(
                    Consequence.ATTEMPTS_LEFT,
                    after == JobState.FAILED
                            && queue.jobs().isStored(Field.STATE)
                            && marks.maxAttempts() != null
                            && !spent);
            plan.note(
                    Consequence.NO_CANCELLED_PAGES,
                    pageTable != null && Rules.cancelled(pageTable) == JobState.FAILED ? counts.changing() : 0);
            plan.note(Consequence.ALREADY_ANNOUNCED, queue.mapping().outboxDelivers() && Rules.waits(job.state()));
            plan.note(Consequence.HELD_BACK, !pages.isEmpty());
            plan.note(Consequence.WORKER_MUST_NOTICE, job.state() == JobState.RUNNING && !job.leaseExpired());
        } else {
            plan.note(Consequence.BROUGHT_FORWARD, move == Move.REVIVE && job.state() == JobState.SCHEDULED);
            plan.note(Consequence.PAGES_REDONE, counts.redone());
            plan.note(Consequence.PAGES_STRANDED, counts.changing() - counts.eligible());
            plan.note(Consequence.PAGES_STAY_RUNNING, counts.runningLeft());
            plan.note(Consequence.PAGES_STAY_FAILED, counts.failedLeft());
            boolean attemptsReset = queue.jobs().isStored(Field.ATTEMPT)
                    && plan.action()
                            .set()
                            .containsKey(queue.jobs().definition(Field.ATTEMPT).name());
            plan.note(Consequence.LIMIT_RAISED, move == Move.REVIVE && spent && !attemptsReset);
        }
    }

    /** Adds a job to restore, if it and its pages are exactly as the action left them. */
    void decideUndo(JobChange change, @Nullable Seen job, boolean undoneBefore, boolean lapsed, boolean unpublished) {
        MappedTable jobs = queue.jobs();
        boolean leased = !change.reinserted() && jobs.stateOf(change.before().state()) == JobState.RUNNING;
        Skip skip = undoRules.against(change, job, leased, undoneBefore, lapsed);
        if (skip != null) {
            plan.skip(change.job(), skip);
            return;
        }
        JobState restored =
                leased ? JobState.QUEUED : jobs.stateOf(change.before().state());
        Instant due = change.before().due();
        JobState after = restored == JobState.QUEUED && due != null && due.isAfter(now.toInstant())
                ? JobState.SCHEDULED
                : restored;
        boolean announced = isAnnounced(job, after);
        if (announced && unpublished) {
            skipUnpublished(change.job());
            return;
        }
        Step step = job == null
                ? new Step(Row.absent(change.job()), change.document(), Move.REINSERT, 0, 0, change, announced)
                : change.reinserted()
                        ? Step.of(job, Move.DELETE, Seen.PageCounts.NONE, change, false)
                        : Step.of(
                                job,
                                Move.RESTORE,
                                change.pages().isEmpty() ? Seen.PageCounts.NONE : job.pages(),
                                change,
                                announced);
        candidates.add(new Candidate(step, () -> enterUndo(job, step, after, leased)));
    }

    private void enterUndo(@Nullable Seen job, Step step, JobState after, boolean leased) {
        plan.note(Consequence.LEASE_NOT_RESTORED, leased);
        if (job == null) {
            plan.list(step, "deleted", after.word());
            plan.note(Consequence.REINSERTED, true);
            plan.note(Consequence.ANNOUNCED, step.announced());
            plan.note(Consequence.ANNOUNCED_AGAIN, step.announced());
            if (after == JobState.QUEUED && !step.announced()) {
                places.add(step, false);
            }
        } else if (step.move() == Move.DELETE) {
            add(job, step, JobState.CANCELLED);
        } else {
            add(job, step, after);
            plan.note(Consequence.OUTBOX_STAYS, queue.mapping().outboxDelivers() && Rules.waits(job.state()));
        }
    }

    /** A job gets a new outbox row when it comes to wait. Null stands for one that has no row. */
    private boolean isAnnounced(@Nullable Seen job, JobState after) {
        return queue.mapping().outboxDelivers() && Rules.waits(after) && (job == null || !Rules.waits(job.state()));
    }

    private void skipUnpublished(String job) {
        OutboxRules outbox = plan.statements().actions().outbox();
        String lacking = outbox == null ? null : outbox.lacking();
        plan.skip(job, lacking == null ? Skip.UNPUBLISHED : Skip.OUTBOX_UNINDEXED);
        if (lacking != null) {
            plan.remark(lacking);
        }
    }

    private void add(Seen job, Step step, JobState after) {
        String stuck = queue.stuckBy() == StuckBy.LEASE ? "expired lease" : "stuck";
        String before = job.leaseExpired() ? stuck : job.state().word();
        plan.list(step, before, step.move() == Move.DELETE ? "deleted" : after.word());
        plan.note(Consequence.DELETED, step.move() == Move.DELETE);

        plan.note(Consequence.ANNOUNCED, step.announced());
        // A job that was cancelled as it waited may have left its message with the broker, where Weir cannot look.
        plan.note(
                Consequence.ANNOUNCED_AGAIN, step.announced() && (plan.isUndo() || job.state() == JobState.CANCELLED));
        if (after != JobState.QUEUED || job.state() == JobState.QUEUED) {
            return;
        }
        if (queue.mapping().outboxDelivers()
                || (!plan.isUndo() && ActionsMapping.of(queue.mapping()).goesLast() && !hasPriority)) {
            plan.note(Consequence.GOES_LAST, true);
        } else {
            places.add(step, job.leaseExpired());
        }
    }
}
