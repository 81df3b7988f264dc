package weir.action.preview;

import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weir.action.journal.JobChange;
import weir.action.journal.SkipReason;
import weir.action.liveness.CancelledRunGuard;
import weir.action.rules.ActionRules;
import weir.action.rules.DecidedJob;
import weir.action.rules.Decision;
import weir.action.rules.Move;
import weir.action.rules.Placement;
import weir.action.rules.PlannedChange;
import weir.action.rules.PreviewNote;
import weir.action.rules.PreviewedJob;
import weir.db.Batch;
import weir.mapping.action.MappedAction;
import weir.mapping.action.OutboxRules;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.mapping.spec.ActionsMapping;
import weir.model.Format;
import weir.model.JobState;

/** Decides for each job of a preview what becomes of it and what a person should know, and enters that in the plan. */
final class JobDecider {
    private static final DateTimeFormatter DUE = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss z", Locale.ROOT);

    private final ActionPlan plan;
    private final MappedQueue queue;
    private final CancelledRunGuard cancelledRuns;

    /** A change that every rule allows, and how to enter it in the plan if no unique index refuses it. */
    private record Candidate(PlannedChange planned, Runnable enter) {}

    private final List<Candidate> candidates = new ArrayList<>();
    private final ConflictFinder conflicts;
    private final PlaceInLineFinder places;
    private final PlacementFinder placements;
    private final boolean hasPriority;
    private final ZonedDateTime now;

    JobDecider(
            ActionPlan plan,
            ConflictFinder conflicts,
            PlaceInLineFinder places,
            PlacementFinder placements,
            ZonedDateTime now) {
        this.placements = placements;
        this.plan = plan;
        this.conflicts = conflicts;
        this.places = places;
        this.now = now;
        this.queue = plan.queue();
        this.hasPriority = ColumnOrder.hasPriority(queue.jobs());
        this.cancelledRuns = new CancelledRunGuard(plan.statements());
    }

    /** Enters the jobs that have been decided on since the last call, less those that would conflict. */
    void flush() {
        conflicts.read(candidates.stream().map(Candidate::planned).toList());
        for (Candidate candidate : candidates) {
            if (conflicts.admit(candidate.planned().job())) {
                candidate.enter().run();
            }
        }
        candidates.clear();
    }

    Supplier<@Nullable PlaceInLine> placeInLine(Batch batch) {
        return places.placeInLine(batch);
    }

    /**
     * Adds a job to change, unless Weir's rules or the mapping's are against it.
     *
     * @param unpublished see {@link weir.action.rules.WriteStatements#unpublished}
     */
    void decide(PreviewedJob job, boolean unpublished) {
        boolean ofChosenPages = plan.isOfChosenPages();
        switch (new ActionRules(queue).decide(plan.type(), job, ofChosenPages)) {
            case Decision.Skip(SkipReason reason) ->
                plan.skip(
                        job.key(),
                        reason.word(),
                        reason == SkipReason.NOT_DUE ? until(job.row().values().due()) : "");
            case Decision.Apply(Move move) ->
                propose(new DecidedJob(queue, plan.action(), job, move, ofChosenPages), unpublished);
        }
    }

    private void propose(DecidedJob decided, boolean unpublished) {
        PreviewedJob job = decided.before();
        SkipReason mayStillRun = cancelledRuns.against(plan.type(), job);
        MappedAction.Rule barring = job.ruling().skip();
        boolean announced = queue.delivery().mustAnnounce(job.state(), decided.after());
        if (mayStillRun != null) {
            plan.skip(job.key(), mayStillRun);
        } else if (barring != null) {
            plan.skip(job.key(), barring.word(), "");
        } else if (announced && unpublished) {
            skipUnpublished(job.key());
        } else if (decided.move().places()) {
            place(decided, PlannedChange.of(job, decided.move(), job.pages(), null, announced));
        } else {
            PlannedChange planned = PlannedChange.of(job, decided.move(), job.pages(), null, announced);
            candidates.add(new Candidate(planned, () -> enter(decided, planned)));
        }
    }

    private void place(DecidedJob decided, PlannedChange unplaced) {
        PreviewedJob job = decided.before();
        boolean holds = decided.move() == Move.POSTPONE;
        Placement placement = holds ? placements.held(job) : placements.hurried(job);
        if (placement == null) {
            plan.skip(job.key(), holds ? SkipReason.DUE_LATER : SkipReason.CANNOT_OVERTAKE);
            return;
        }
        PlannedChange planned = unplaced.placedAt(placement);
        candidates.add(new Candidate(planned, () -> {
            enter(decided, planned);
            plan.note(PreviewNote.PRIORITY_RAISED, placement.priority() != null);
            plan.note(PreviewNote.BACKDATED, placements.isBackdated(job, placement));
        }));
    }

    /** Such as " until 2027-01-04 11:05:00 UTC". */
    String untilHoldEnds() {
        return " until " + DUE.format(placements.holdEnd().atZone(now.getZone()));
    }

    private String until(@Nullable Instant due) {
        if (due == null || due.equals(Instant.MAX) || !due.isAfter(now.toInstant())) {
            return "";
        }
        double seconds = (double) Duration.between(now.toInstant(), due).toSeconds();
        return " until " + DUE.format(due.atZone(now.getZone())) + " (in " + Format.duration(seconds) + ")";
    }

    private void enter(DecidedJob decided, PlannedChange planned) {
        Set<Integer> pages = plan.pageSelection().numbers();
        PreviewedJob job = decided.before();
        job.ruling().notes().forEach(note -> plan.remark(note.sentence()));
        add(job, planned, decided.after());
        plan.note(
                PreviewNote.PAGES_LEFT_OUT,
                pages.isEmpty() ? 0 : pages.size() - job.pages().eligible());
        plan.note(
                queue.liveness().restsOnTimeAlone() ? PreviewNote.TIMED_OUT : PreviewNote.WORKER_MAY_LIVE,
                job.workerIsDead());
        decided.notes(plan.type()).forEach(plan::note);
    }

    /** Adds a job to restore, if it and its pages are exactly as the action left them. */
    void decideUndo(
            JobChange change, @Nullable PreviewedJob job, boolean undoneBefore, boolean lapsed, boolean unpublished) {
        MappedTable jobs = queue.jobs();
        boolean wasRunning =
                !change.reinserted() && jobs.stateOf(change.before().state()) == JobState.RUNNING;
        SkipReason skip =
                new UndoRules(plan.statements(), cancelledRuns).against(change, job, wasRunning, undoneBefore, lapsed);
        if (skip != null) {
            plan.skip(change.job(), skip);
            return;
        }
        JobState restored =
                wasRunning ? JobState.QUEUED : jobs.stateOf(change.before().state());
        Instant due = change.before().due();
        JobState after = restored == JobState.QUEUED && due != null && due.isAfter(now.toInstant())
                ? JobState.SCHEDULED
                : restored;
        boolean announced = queue.delivery().mustAnnounce(job == null ? null : job.state(), after);
        if (announced && unpublished) {
            skipUnpublished(change.job());
            return;
        }
        PlannedChange planned = PlannedChange.undoing(change, job, announced);
        candidates.add(new Candidate(planned, () -> enterUndo(job, planned, after, wasRunning)));
    }

    private void enterUndo(@Nullable PreviewedJob job, PlannedChange planned, JobState after, boolean wasRunning) {
        plan.note(PreviewNote.LEASE_NOT_RESTORED, wasRunning);
        if (job == null) {
            plan.list(planned, "deleted", after.word());
            plan.note(PreviewNote.REINSERTED, true);
            plan.note(PreviewNote.ANNOUNCED, planned.announced());
            plan.note(PreviewNote.ANNOUNCED_AGAIN, planned.announced());
            if (after == JobState.QUEUED && !planned.announced()) {
                places.add(planned, false);
            }
        } else if (planned.move() == Move.DELETE) {
            add(job, planned, JobState.CANCELLED);
        } else {
            add(job, planned, after);
            plan.note(PreviewNote.OUTBOX_STAYS, queue.delivery().hasAnnounced(job.state()));
        }
    }

    private void skipUnpublished(String job) {
        OutboxRules outbox = plan.statements().actions().outbox();
        String lacking = outbox == null ? null : outbox.lacking();
        plan.skip(job, lacking == null ? SkipReason.UNPUBLISHED : SkipReason.OUTBOX_UNINDEXED);
        if (lacking != null) {
            plan.remark(lacking);
        }
    }

    private void add(PreviewedJob job, PlannedChange planned, JobState after) {
        String stuck = queue.liveness().grantsLeases() ? "expired lease" : "stuck";
        String before = job.workerIsDead() ? stuck : job.state().word();
        plan.list(planned, before, planned.move().outcome(after));
        plan.note(PreviewNote.DELETED, planned.move() == Move.DELETE);

        plan.note(PreviewNote.ANNOUNCED, planned.announced());
        // A job that was cancelled as it waited may have left its message with the broker, where Weir cannot look.
        plan.note(
                PreviewNote.ANNOUNCED_AGAIN,
                planned.announced() && (plan.isUndo() || job.state() == JobState.CANCELLED));
        if (planned.move() == Move.HURRY) {
            places.add(planned, job.state() == JobState.QUEUED);
            return;
        }
        if (after != JobState.QUEUED || job.state() == JobState.QUEUED) {
            return;
        }
        if (queue.delivery().needsOutbox()
                || (!plan.isUndo() && ActionsMapping.of(queue.mapping()).goesLast() && !hasPriority)) {
            plan.note(PreviewNote.GOES_LAST, true);
        } else {
            places.add(planned, job.workerIsDead());
        }
    }
}
