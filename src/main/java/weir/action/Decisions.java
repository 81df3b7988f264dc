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
import weir.queue.JobState;
import weir.queue.StuckBy;

/** Decides for each job of a preview what becomes of it and what a person should know, and enters that in the plan. */
final class Decisions {
    private final Plan plan;
    private final MappedQueue queue;
    private final Rules rules;
    private final UndoRules undoRules;

    Decisions(Plan plan) {
        this.plan = plan;
        this.queue = plan.queue();
        this.rules = new Rules(queue);
        this.undoRules = new UndoRules(plan.statements());
    }

    /** Adds a job to change, unless Weir's rules or the mapping's are against it. */
    void decide(ActionKind kind, Seen job, Set<Integer> pages) {
        Skip skip = rules.against(kind, job, !pages.isEmpty());
        if (skip != null) {
            plan.skip(job.row().job(), skip);
            return;
        }
        MappedAction.Rule barring = job.ruling().skip();
        if (barring != null) {
            plan.skip(job.row().job(), barring.word());
            return;
        }
        job.ruling().notes().forEach(note -> plan.remark(note.sentence()));
        Move move = rules.move(kind, job.state(), !pages.isEmpty());
        JobState after = switch (move) {
            case REVIVE -> JobState.QUEUED;
            case CANCEL -> Rules.cancelled(queue.jobs());
            case PAUSE -> JobState.PARTIAL;
            case DELETE -> JobState.CANCELLED;
            case KEEP, RESTORE, REINSERT -> job.state();
        };
        Seen.PageCounts counts = job.pages();
        add(job, Step.of(job, move, counts, null), after);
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
    void decideUndo(JobChange change, @Nullable Seen job, boolean undoneBefore) {
        MappedTable jobs = queue.jobs();
        boolean leased = !change.reinserted() && jobs.stateOf(change.before().state()) == JobState.RUNNING;
        Skip skip = undoRules.against(change, job, leased, undoneBefore);
        if (skip != null) {
            plan.skip(change.job(), skip);
            return;
        }
        JobState after = leased ? JobState.QUEUED : jobs.stateOf(change.before().state());
        plan.note(Consequence.LEASE_NOT_RESTORED, leased);
        if (job == null) {
            plan.list(
                    new Step(Row.absent(change.job()), change.document(), Move.REINSERT, 0, 0, change),
                    "deleted",
                    after.word());
            plan.note(Consequence.REINSERTED, true);
            plan.note(Consequence.ANNOUNCED, queue.mapping().outboxDelivers());
        } else if (change.reinserted()) {
            add(job, Step.of(job, Move.DELETE, Seen.PageCounts.NONE, change), JobState.CANCELLED);
        } else {
            Seen.PageCounts pages = change.pages().isEmpty() ? Seen.PageCounts.NONE : job.pages();
            boolean rescheduled =
                    !Objects.equals(change.before().readyAt(), change.after().readyAt());
            add(
                    job,
                    Step.of(job, Move.RESTORE, pages, change),
                    Rules.waits(after) && Rules.waits(job.state())
                            ? rescheduled ? JobState.SCHEDULED : job.state()
                            : after);
            plan.note(Consequence.OUTBOX_STAYS, queue.mapping().outboxDelivers() && Rules.waits(job.state()));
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
        boolean announced = queue.mapping().outboxDelivers();
        plan.note(Consequence.ANNOUNCED, announced && !Rules.waits(job.state()));
        plan.note(Consequence.ANNOUNCED_AGAIN, announced && plan.isUndo() && !Rules.waits(job.state()));
        OffsetDateTime enqueued = job.enqueuedAt();
        if (announced || (!plan.isUndo() && ActionsMapping.of(queue.mapping()).goesLast())) {
            plan.note(Consequence.GOES_LAST, true);
        } else if (enqueued == null) {
            plan.note(Consequence.PLACE_UNKNOWN, true);
        } else {
            plan.keepsItsPlace(enqueued);
        }
    }
}
