package weir.action.rules;

import java.util.Map;
import weir.action.journal.RowValues;
import weir.mapping.action.MappedAction;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.model.JobState;

/**
 * A job that an action is going to change, and what its preview warns of.
 *
 * @param ofChosenPages the action was aimed at some of its pages
 */
public record DecidedJob(
        MappedQueue queue, MappedAction action, PreviewedJob before, Move move, boolean ofChosenPages) {

    public JobState after() {
        return move.stateAfter(queue.jobs(), before.state());
    }

    /** Gives each note with the jobs or pages that it counts. Zero says nothing. */
    public Map<PreviewNote, Integer> notes(ActionType type) {
        if (type.move().revives()) {
            return revivalNotes();
        }
        if (move.places()) {
            return Map.of(
                    PreviewNote.BROUGHT_FORWARD, oneIf(move == Move.HURRY && before.state() == JobState.SCHEDULED),
                    PreviewNote.RUNS_AFTER_HOLD, oneIf(move == Move.POSTPONE));
        }
        return type.move().cancels() ? cancelNotes() : Map.of();
    }

    private Map<PreviewNote, Integer> revivalNotes() {
        MappedTable jobs = queue.jobs();
        PreviewedJob.PageCounts pages = before.pages();
        boolean resetsAttempts = jobs.isStored(Field.ATTEMPT)
                && action.set().containsKey(jobs.definition(Field.ATTEMPT).name());
        return Map.of(
                PreviewNote.BROUGHT_FORWARD, oneIf(move.revives() && before.state() == JobState.SCHEDULED),
                PreviewNote.PAGES_REDONE, pages.redone(),
                PreviewNote.PAGES_STRANDED, pages.changing() - pages.eligible(),
                PreviewNote.PAGES_STAY_RUNNING, pages.runningLeft(),
                PreviewNote.PAGES_STAY_FAILED, pages.failedLeft(),
                PreviewNote.LIMIT_RAISED, oneIf(move.revives() && isOutOfAttempts() && !resetsAttempts));
    }

    private Map<PreviewNote, Integer> cancelNotes() {
        MappedTable pages = queue.pages();
        boolean fails = after() == JobState.FAILED;
        boolean pagesFail = pages != null && pages.stateAfterCancel() == JobState.FAILED;
        boolean attemptsLeft = before.row().values().maxAttempts() != null && !isOutOfAttempts();
        return Map.of(
                PreviewNote.NO_CANCELLED_JOBS, oneIf(fails && move == Move.CANCEL),
                PreviewNote.ATTEMPTS_LEFT, oneIf(fails && queue.jobs().isStored(Field.STATE) && attemptsLeft),
                PreviewNote.NO_CANCELLED_PAGES, pagesFail ? before.pages().changing() : 0,
                PreviewNote.ALREADY_ANNOUNCED, oneIf(queue.delivery().hasAnnounced(before.state())),
                PreviewNote.HELD_BACK, oneIf(ofChosenPages),
                PreviewNote.WORKER_MUST_NOTICE, oneIf(before.state() == JobState.RUNNING && !before.workerIsDead()));
    }

    private static int oneIf(boolean applies) {
        return applies ? 1 : 0;
    }

    private boolean isOutOfAttempts() {
        RowValues row = before.row().values();
        return row.attempt() != null && row.maxAttempts() != null && row.maxAttempts() <= row.attempt();
    }
}
