package weir.action.journal;

import java.util.Arrays;
import java.util.stream.Stream;
import weir.mapping.spec.ActionsMapping;
import weir.mapping.spec.Mapping;

/** Why a job was left alone. The words are stored in the journal and read by scripts, so they never change. */
public enum SkipReason {
    LIVE_LEASE("live lease", "A worker holds it."),
    NO_LEASE(
            "running",
            "It is running, and with no lease or \"stuck\" timeout in the mapping Weir cannot tell whether its worker has died."),
    START_UNKNOWN(
            "start unknown",
            "Its row does not show when a worker took it, so it may have only just started. Weir must first see it stay unchanged for the whole timeout; a preview says until when."),
    MAY_STILL_RUN(
            "may still run",
            "It may have been cancelled as it ran, and nothing tells when its worker has stopped. Map a lease, or a \"stuck\" timeout from \"started_at\". With a heartbeat, set \"workers_honour_cancel\" if a cancel stops the worker. With none of these, once you know that it has stopped, act with a mapping that has no \"workers_honour_cancel\"."),
    NO_TRACE(
            "no trace",
            "It is running, and once cancelled its row would not show that, so it could be revived under its worker. Map a lease, or a \"stuck\" timeout from \"started_at\", that every claim sets and the mapping's cancel leaves alone."),
    EXPIRED_LEASE(
            "expired lease",
            "Its worker died without failing it. Start it over (requeue), or let a worker reclaim it."),
    ALREADY_QUEUED("already queued", "It is waiting for a worker already."),
    NOT_DUE("not due", "It is scheduled, and runs when it falls due."),
    NOT_WAITING("not waiting", "It is not waiting for a worker."),
    HELD_BACK("held back", "A pause, another job or its state keeps it from workers, wherever it stands in line."),
    CANNOT_OVERTAKE(
            "cannot overtake",
            "It is due already, and Weir knows of no priority or ready time that would put it further ahead."),
    DUE_LATER("due later", "It is not due until after the hold would end."),
    WHOLE_JOBS_ONLY("whole jobs only", "A single page has no place in line. Choose the whole job."),
    ALREADY_PAUSED("already paused", "The queue is paused already."),
    NOT_PAUSED("not paused", "The queue is not paused."),
    ALREADY_DONE("already done", "It is done. Start over (requeue) to run it again."),
    ALREADY_FAILED("already failed", "It has failed, so there is nothing left to cancel."),
    ALREADY_CANCELLED("already cancelled", "It is cancelled. Start over (requeue) to run it again."),
    UNKNOWN_STATE("unknown state", "The mapping does not know its state."),
    NO_SUCH_PAGE("no such page", "The job has no page of that number."),
    PAGE_NOT_FAILED("page not failed", "Only a failed page can be retried."),
    PAGE_UNFINISHED("page unfinished", "The page has not finished yet."),
    PAGE_FINISHED("page finished", "The page is done, failed or cancelled, so there is nothing left to cancel."),
    CANCELLED_PAGES(
            "cancelled pages",
            "It would pass as complete without its cancelled pages. Start all of those over (requeue) with it."),
    LEASE_NOT_RESTORED(
            "lease not restored", "A lease is never handed back, and the job is waiting for a worker either way."),
    ALREADY_UNDONE("already undone", "An earlier undo restored it, and it may have run since."),
    MAPPING_CHANGED(
            "mapping changed", "The mapping no longer writes what the action wrote, so Weir cannot restore it."),
    UNPUBLISHED(
            "unpublished",
            "An earlier outbox row for it is still unpublished, so a new one would deliver it twice. Wait for the dispatcher. If it will never send that row, delete the row."),
    OUTBOX_UNINDEXED(
            "outbox unindexed",
            "The outbox is too large to search for an unpublished row, with which a new one would deliver it twice. Add the index that the preview names."),
    CONFLICT("conflict", "A unique index allows only one such job, and another has the place."),
    TOO_LARGE("too large", "Its row is over 1 MB, more than the journal keeps for an undo."),
    BARRED(
            "barred",
            "A rule of the mapping has come to forbid it, perhaps because of a job that this action changed. Preview it again to see which."),
    NOT_FOUND("not found", "No job has that id or name."),
    MOVED("moved", "A worker or another person changed it in the meantime."),
    GONE("gone", "It was deleted in the meantime."),
    LOCKED("locked", "Another session, such as a worker, was changing it. Weir does not wait."),
    LOCKED_OR_DENIED("locked or denied", "Another session was changing it, or row-level security forbids the change."),
    REFUSED("refused", "A constraint, trigger or policy of the database refused the change."),
    STOPPED("stopped", "The action was stopped before it got this far."),
    INTERRUPTED("interrupted", "The action broke off before it had changed this one.");

    private final String word;
    private final String explanation;

    SkipReason(String word, String explanation) {
        this.word = word;
        this.explanation = explanation;
    }

    /** The sentence for a stored word; empty if a later Weir or another mapping coined it. */
    public static String explain(String word, Mapping mapping) {
        return Stream.concat(
                        ActionsMapping.of(mapping).allRules().stream()
                                .filter(rule -> word.equals(rule.skip()))
                                .map(ActionsMapping.Rule::say),
                        Arrays.stream(values())
                                .filter(skip -> skip.word.equals(word))
                                .map(SkipReason::explanation))
                .findFirst()
                .orElse("");
    }

    public String word() {
        return word;
    }

    public String explanation() {
        return explanation;
    }
}
