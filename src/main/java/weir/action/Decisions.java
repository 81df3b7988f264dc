package weir.action;

import java.time.OffsetDateTime;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weir.mapping.ActionsMapping;
import weir.mapping.Field;
import weir.mapping.MappedAction;
import weir.mapping.MappedQueue;
import weir.mapping.MappedTable;
import weir.mapping.OutboxRules;
import weir.queue.JobState;
import weir.queue.StuckBy;

/** Decides for each job of a preview what becomes of it and what a person should know, and enters that in the plan. */
final class Decisions {
    private final Plan plan;
    private final MappedQueue queue;
    private final Rules rules;
    private final CancelledRuns cancelledRuns;
    private final UndoRules undoRules;

    Decisions(Plan plan, CancelledRuns cancelledRuns) {
        this.plan = plan;
        this.queue = plan.queue();
        this.rules = new Rules(queue);
        this.cancelledRuns = cancelledRuns;
        this.undoRules = new UndoRules(plan.statements(), cancelledRuns);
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
            plan.skip(job.row().job(), skip);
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
        job.ruling().notes().forEach(note -> plan.remark(note.sentence()));
        Seen.PageCounts counts = job.pages();
        add(job, Step.of(job, move, counts, null, announced), after);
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
            plan.note(Consequence.LIMIT_RAISED, move == Move.REVIVE && spent);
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
        JobState after = leased ? JobState.QUEUED : jobs.stateOf(change.before().state());
        boolean announced = isAnnounced(job, after);
        if (announced && unpublished) {
            skipUnpublished(change.job());
            return;
        }
        plan.note(Consequence.LEASE_NOT_RESTORED, leased);
        if (job == null) {
            plan.list(
                    new Step(Row.absent(change.job()), change.document(), Move.REINSERT, 0, 0, change, announced),
                    "deleted",
                    after.word());
            plan.note(Consequence.REINSERTED, true);
            plan.note(Consequence.ANNOUNCED, announced);
            plan.note(Consequence.ANNOUNCED_AGAIN, announced);
        } else if (change.reinserted()) {
            add(job, Step.of(job, Move.DELETE, Seen.PageCounts.NONE, change, false), JobState.CANCELLED);
        } else {
            Seen.PageCounts pages = change.pages().isEmpty() ? Seen.PageCounts.NONE : job.pages();
            boolean rescheduled =
                    !Objects.equals(change.before().readyAt(), change.after().readyAt());
            add(
                    job,
                    Step.of(job, Move.RESTORE, pages, change, announced),
                    Rules.waits(after) && Rules.waits(job.state())
                            ? rescheduled ? JobState.SCHEDULED : job.state()
                            : after);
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
        if (after != JobState.QUEUED || job.state() == JobState.QUEUED) {
            return;
        }
        plan.note(Consequence.ANNOUNCED, step.announced());
        // A job that was cancelled as it waited may have left its message with the broker, where Weir cannot look.
        plan.note(
                Consequence.ANNOUNCED_AGAIN, step.announced() && (plan.isUndo() || job.state() == JobState.CANCELLED));
        OffsetDateTime enqueued = job.enqueuedAt();
        if (queue.mapping().outboxDelivers()
                || (!plan.isUndo() && ActionsMapping.of(queue.mapping()).goesLast())) {
            plan.note(Consequence.GOES_LAST, true);
        } else if (enqueued == null) {
            plan.note(Consequence.PLACE_UNKNOWN, true);
        } else {
            plan.keepsItsPlace(enqueued, job.leaseExpired());
        }
    }
}
