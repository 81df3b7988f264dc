package weir.action.rules;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import weir.action.journal.SkipReason;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.mapping.spec.ActionsMapping;
import weir.mapping.spec.ActionsMapping.Recipe;
import weir.model.Field;
import weir.model.JobState;

/** Applies the tables of {@link ActionType} to one queue: which actions it allows, and what each does with a job. */
public record ActionRules(MappedQueue queue) {
    public ActionRules {
        queue = queue.withoutSideTables();
    }

    /** Why no action at all can be taken with this mapping, or null if some can. */
    public @Nullable String refusal() {
        ActionType[] all = ActionType.values();
        return !hasPauseSwitch() && Arrays.stream(all).allMatch(type -> refusal(type) != null) ? refusal(all[0]) : null;
    }

    /** Whether the mapping names one. Only the database can tell whether this version of the library has it. */
    public boolean hasPauseSwitch() {
        return queue.readOnly() == null && ActionsMapping.of(queue.mapping()).pauseSwitch() != null;
    }

    /** Why the action cannot be taken on any job with this mapping, or null if it can. */
    public @Nullable String refusal(ActionType type) {
        Recipe recipe = type.recipe(queue.mapping());
        if (queue.readOnly() != null) {
            return queue.readOnly();
        }
        if (recipe.readOnly() != null) {
            return recipe.readOnly();
        }
        if (type.move().places()) {
            return new PlacementRules(queue, type).refusal();
        }
        MappedTable pages = queue.pages();
        boolean storesState = queue.jobs().isStored(Field.STATE);
        if (pages != null && (recipe.delete() || !pages.isStored(Field.STATE) || !storesState)) {
            return "Weir changes a job with pages only where both tables have a column for \"state\", and deletes none.";
        }
        if (!storesState && !recipe.changesRow()) {
            return queue.name() + " has no column for \"state\", and the mapping's \"actions\" do not say how to "
                    + type.word() + " a job.";
        }
        String lack = lack(move(type), queue.jobs());
        return lack == null && pages != null && !type.pageStates().isEmpty() ? lack(type.move(), pages) : lack;
    }

    /** Why the action does not apply to a row that a screen shows, or null if it may. The preview knows more. */
    public @Nullable SkipReason against(ActionType type, JobStatus row) {
        JobState page = row.page();
        boolean mayRunEarly = type.recipe(queue.mapping()).early() != null;
        Decision decision = page == null
                ? forJob(type, row.state(), row.leaseExpired(), mayRunEarly)
                : forPages(
                        type, row.state(), row.leaseExpired(), type.pageStates().contains(page));
        if (!(decision instanceof Decision.Skip(SkipReason reason))) {
            return null;
        }
        // People do not think of a failed page as finished.
        return reason == SkipReason.PAGE_FINISHED && page == JobState.FAILED
                ? SkipReason.ALREADY_FAILED
                : explain(reason, false);
    }

    /**
     * What becomes of a job that a preview has read.
     *
     * @param ofChosenPages the action is aimed at some of its pages
     */
    public Decision decide(ActionType type, PreviewedJob job, boolean ofChosenPages) {
        PreviewedJob.PageCounts pages = job.pages();
        if (ofChosenPages && pages.chosen() == 0) {
            return new Decision.Skip(SkipReason.NO_SUCH_PAGE);
        }
        Decision decision = ofChosenPages
                ? forPages(type, job.state(), job.workerIsDead(), pages.eligible() > 0)
                : forJob(type, job.state(), job.workerIsDead(), job.ruling().early());
        if (decision instanceof Decision.Skip(SkipReason reason)) {
            return new Decision.Skip(explain(reason, job.startUnknown()));
        }
        if (pages.leased() > 0 && !(type.move().cancels() && queue.mapping().workersHonourCancel())) {
            return new Decision.Skip(SkipReason.LIVE_LEASE);
        }
        if (type.move().revives() && pages.cancelledLeft() > 0) {
            return new Decision.Skip(SkipReason.CANCELLED_PAGES);
        }
        return decision;
    }

    /** What the action writes to a whole job of this queue. */
    public Move move(ActionType type) {
        return type.recipe(queue.mapping()).delete() ? Move.DELETE : type.move();
    }

    public static boolean waits(JobState state) {
        return state == JobState.QUEUED || state == JobState.SCHEDULED;
    }

    private Decision forJob(ActionType type, JobState state, boolean workerIsDead, boolean mayRunEarly) {
        Decision decision = type.forJob(new ActionType.Situation(
                state, workerIsDead, mayRunEarly, queue.mapping().workersHonourCancel()));
        return decision.equals(type.apply()) ? new Decision.Apply(move(type)) : decision;
    }

    private Decision forPages(ActionType type, JobState state, boolean workerIsDead, boolean anyEligible) {
        if (state == JobState.RUNNING && !workerIsDead) {
            return new Decision.Skip(SkipReason.LIVE_LEASE);
        }
        if (state == JobState.OTHER) {
            return new Decision.Skip(SkipReason.UNKNOWN_STATE);
        }
        Decision decision = type.forPages(state, anyEligible);
        boolean cannotBePartial = decision.equals(new Decision.Apply(Move.MARK_PARTIAL))
                && !queue.jobs().states().contains(JobState.PARTIAL);
        return cannotBePartial ? new Decision.Apply(Move.CANCEL) : decision;
    }

    /** The tables say "live lease" of any job that a worker may hold. This says so where Weir cannot tell. */
    private SkipReason explain(SkipReason reason, boolean startUnknown) {
        if (reason != SkipReason.LIVE_LEASE) {
            return reason;
        }
        if (!queue.capabilities().findsStuckJobs()) {
            return SkipReason.NO_LEASE;
        }
        return startUnknown ? SkipReason.START_UNKNOWN : reason;
    }

    private static @Nullable String lack(Move move, MappedTable table) {
        String lack = move.lack(table);
        return lack == null ? null : table.relation().fullName() + " " + lack + " Name one in a mapping.";
    }
}
