package weir.action.rules;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import weir.action.journal.ActionRecord;
import weir.action.journal.SkipReason;
import weir.mapping.spec.ActionsMapping;
import weir.mapping.spec.ActionsMapping.Recipe;
import weir.mapping.spec.Mapping;
import weir.model.JobState;

/**
 * What a person can do to jobs and pages: each action's wording, and the rows that it applies to. The commands and the
 * buttons are made from this list. An undo is not on it, since its target is an earlier action.
 */
public enum ActionType {
    RETRY(
            Move.REVIVE,
            List.of(JobState.FAILED),
            "Queues failed or partial jobs again. Finished pages are not redone.",
            "Try what failed again. Work that has finished is kept.") {
        @Override
        Decision forJob(Situation job) {
            return switch (job.state()) {
                case SCHEDULED -> job.mayRunEarly() ? apply() : skip(SkipReason.NOT_DUE);
                case QUEUED -> skip(SkipReason.ALREADY_QUEUED);
                case RUNNING -> skip(job.workerIsDead() ? SkipReason.EXPIRED_LEASE : SkipReason.LIVE_LEASE);
                case PARTIAL, FAILED -> apply();
                case DONE -> skip(SkipReason.ALREADY_DONE);
                case CANCELLED -> skip(SkipReason.ALREADY_CANCELLED);
                case OTHER -> skip(SkipReason.UNKNOWN_STATE);
            };
        }

        @Override
        Decision forPages(JobState job, boolean anyEligible) {
            if (!anyEligible) {
                return skip(SkipReason.PAGE_NOT_FAILED);
            }
            return job == JobState.CANCELLED ? skip(SkipReason.ALREADY_CANCELLED) : reviveUnlessWaiting(job);
        }
    },

    REQUEUE(
            Move.REVIVE,
            JobState.FINISHED,
            "Queues finished, partial or abandoned jobs again, from the start.",
            "Run it again from the start, even if it has finished. This is a requeue.") {
        @Override
        Decision forJob(Situation job) {
            return switch (job.state()) {
                case SCHEDULED -> job.mayRunEarly() ? apply() : skip(SkipReason.NOT_DUE);
                case QUEUED -> skip(SkipReason.ALREADY_QUEUED);
                case RUNNING -> job.workerIsDead() ? apply() : skip(SkipReason.LIVE_LEASE);
                case PARTIAL, DONE, FAILED, CANCELLED -> apply();
                case OTHER -> skip(SkipReason.UNKNOWN_STATE);
            };
        }

        @Override
        Decision forPages(JobState job, boolean anyEligible) {
            return anyEligible ? reviveUnlessWaiting(job) : skip(SkipReason.PAGE_UNFINISHED);
        }
    },

    PROMOTE(
            Move.HURRY,
            List.of(),
            "Run next: makes waiting jobs due now, and puts them ahead of the others.",
            "Put it at the front of the line.") {
        @Override
        Decision forJob(Situation job) {
            return ifWaiting(job);
        }
    },

    HOLD(
            Move.POSTPONE,
            List.of(),
            "Keeps waiting jobs from workers for a stated time, after which they run by themselves.",
            "Keep it from workers for a while. It then runs by itself.") {
        @Override
        Decision forJob(Situation job) {
            return ifWaiting(job);
        }
    },

    CANCEL(
            Move.CANCEL,
            JobState.UNFINISHED,
            "Cancels waiting, partial or abandoned jobs, or unfinished pages.",
            "Cancel it, so that no worker runs it.") {
        @Override
        Decision forJob(Situation job) {
            return switch (job.state()) {
                case SCHEDULED, QUEUED, PARTIAL -> apply();
                case RUNNING -> job.workerIsDead() || job.workerHonoursCancel() ? apply() : skip(SkipReason.LIVE_LEASE);
                case DONE -> skip(SkipReason.ALREADY_DONE);
                case FAILED -> skip(SkipReason.ALREADY_FAILED);
                case CANCELLED -> skip(SkipReason.ALREADY_CANCELLED);
                case OTHER -> skip(SkipReason.UNKNOWN_STATE);
            };
        }

        @Override
        Decision forPages(JobState job, boolean anyEligible) {
            if (!anyEligible) {
                return skip(SkipReason.PAGE_FINISHED);
            }
            boolean stopped = job == JobState.PARTIAL || job == JobState.FAILED || job == JobState.CANCELLED;
            return new Decision.Apply(stopped ? Move.KEEP : Move.MARK_PARTIAL);
        }
    };

    /**
     * What an action's table is asked about.
     *
     * @param workerIsDead the job is running, and {@link weir.mapping.resolve.Liveness} takes its worker for dead
     * @param mayRunEarly if the job is scheduled, the mapping lets this action make it due now
     */
    record Situation(JobState state, boolean workerIsDead, boolean mayRunEarly, boolean workerHonoursCancel) {}

    private final Move move;

    @SuppressWarnings("ImmutableEnumChecker") // Each is from List.of.
    private final List<JobState> pageStates;

    private final String commandHelp;
    private final String buttonHelp;

    ActionType(Move move, List<JobState> pageStates, String commandHelp, String buttonHelp) {
        this.move = move;
        this.pageStates = pageStates;
        this.commandHelp = commandHelp;
        this.buttonHelp = buttonHelp;
    }

    /** The table for a whole job. {@link ActionRules} fits its answer to the queue. */
    abstract Decision forJob(Situation job);

    /**
     * The table for a job of which only some pages were chosen. It is not asked while a worker holds the job.
     *
     * @param anyEligible a chosen page is in one of the {@link #pageStates}
     */
    Decision forPages(JobState job, boolean anyEligible) {
        return skip(SkipReason.WHOLE_JOBS_ONLY);
    }

    /** The name of its command, and its name in the journal. */
    public String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The text of its button. */
    public String title() {
        return ActionRecord.verb(word());
    }

    public String commandHelp() {
        return commandHelp;
    }

    public String buttonHelp() {
        return buttonHelp;
    }

    /** What it writes to a whole job, and to the pages that change with it. */
    public Move move() {
        return move;
    }

    /** The states of the pages that it changes. */
    public List<JobState> pageStates() {
        return pageStates;
    }

    /** The part of a mapping's "actions" that says how this one is written. */
    Recipe recipe(Mapping mapping) {
        Recipe recipe = Recipe.orPlain(statedRecipe(mapping));
        // A job that is hurried is due now, as a retried one is, so the same signal wakes its workers.
        return this == PROMOTE ? recipe.orNotifying(RETRY.recipe(mapping).notifies()) : recipe;
    }

    /** Null if the mapping says nothing of this action. */
    @Nullable
    Recipe statedRecipe(Mapping mapping) {
        ActionsMapping actions = ActionsMapping.of(mapping);
        return switch (this) {
            case RETRY -> actions.retry();
            case REQUEUE -> actions.requeue() == null ? actions.retry() : actions.requeue();
            case CANCEL -> actions.cancel();
            case PROMOTE -> actions.promote();
            case HOLD -> actions.hold();
        };
    }

    boolean revivesCancelledJobs() {
        return move.revives()
                && forJob(new Situation(JobState.CANCELLED, false, false, false)) instanceof Decision.Apply;
    }

    Decision apply() {
        return new Decision.Apply(move);
    }

    /** The table of an action that applies to waiting jobs alone. */
    Decision ifWaiting(Situation job) {
        return switch (job.state()) {
            case SCHEDULED, QUEUED -> apply();
            case RUNNING -> skip(job.workerIsDead() ? SkipReason.EXPIRED_LEASE : SkipReason.LIVE_LEASE);
            case PARTIAL, DONE, FAILED, CANCELLED -> skip(SkipReason.NOT_WAITING);
            case OTHER -> skip(SkipReason.UNKNOWN_STATE);
        };
    }

    private static Decision skip(SkipReason reason) {
        return new Decision.Skip(reason);
    }

    private static Decision reviveUnlessWaiting(JobState job) {
        return new Decision.Apply(ActionRules.waits(job) ? Move.KEEP : Move.REVIVE);
    }
}
