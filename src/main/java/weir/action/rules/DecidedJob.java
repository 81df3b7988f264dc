package weir.action.rules;

import weir.action.journal.RowValues;
import weir.mapping.action.MappedAction;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.model.JobState;

/**
 * A job that an action is going to change, with the facts that {@link ActionType#notes} picks from.
 *
 * @param ofChosenPages the action was aimed at some of its pages
 */
public record DecidedJob(
        MappedQueue queue, MappedAction action, PreviewedJob before, Move move, boolean ofChosenPages) {

    public JobState after() {
        return move.stateAfter(queue.jobs(), before.state());
    }

    boolean makes(Move wanted) {
        return move == wanted;
    }

    boolean hasLiveWorker() {
        return before.state() == JobState.RUNNING && !before.workerIsDead();
    }

    boolean wasAnnounced() {
        return queue.delivery().hasAnnounced(before.state());
    }

    boolean endsFailedWithAttemptsLeft() {
        return after() == JobState.FAILED
                && queue.jobs().isStored(Field.STATE)
                && before.row().values().maxAttempts() != null
                && !isOutOfAttempts();
    }

    /** Its attempts are spent, and the mapping's action does not reset their count. */
    boolean staysOutOfAttempts() {
        MappedTable jobs = queue.jobs();
        boolean reset = jobs.isStored(Field.ATTEMPT)
                && action.set().containsKey(jobs.definition(Field.ATTEMPT).name());
        return isOutOfAttempts() && !reset;
    }

    int pagesCancelledAsFailed() {
        MappedTable pages = queue.pages();
        return pages != null && pages.stateAfterCancel() == JobState.FAILED
                ? before.pages().changing()
                : 0;
    }

    private boolean isOutOfAttempts() {
        RowValues row = before.row().values();
        return row.attempt() != null && row.maxAttempts() != null && row.maxAttempts() <= row.attempt();
    }
}
