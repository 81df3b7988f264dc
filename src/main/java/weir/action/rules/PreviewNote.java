package weir.action.rules;

import weir.model.Format;

/** What a preview tells a person before they confirm, in the order shown: the most surprising first. */
public enum PreviewNote {
    NO_CANCELLED_JOBS("job", "This table has no cancelled state, so %s will be marked failed."),
    ATTEMPTS_LEFT("job", "Attempts remain for %s, so workers that retry failed jobs by themselves would go on."),
    NO_CANCELLED_PAGES("page", "The pages table has no cancelled state, so %s will be marked failed."),
    DELETED(
            "job",
            "This queue keeps no cancelled jobs, so %s will be deleted. The journal keeps every column, payload included, for an undo."),
    REINSERTED(
            "job",
            "This puts %s back from the journal. Weir cannot tell if the application has since enqueued and run the same work."),

    TIMED_OUT(
            "job",
            "Only the timeout says that the worker behind %s has died. One that is merely slow goes on with it."),
    BROUGHT_FORWARD("scheduled job", "This makes %s due now."),
    PRIORITY_RAISED("job", "This raises the priority of %s, which stays raised if an attempt fails."),
    BACKDATED("job", "Workers go by the time that a job fell due, so that time is moved back for %s."),
    RUNS_AFTER_HOLD("job", "When the hold ends, %s will run with no further step. Undo or Run next ends it sooner."),
    ALREADY_ANNOUNCED(
            "job",
            "The outbox has announced %s, or will. A worker that does not test the job's state will still run it."),
    ANNOUNCED_AGAIN(
            "job",
            "The earlier message for %s may still be on its way. A worker that does not test the job's state would run it twice."),
    PAGES_REDONE("finished page", "Workers will parse %s again."),
    HELD_BACK("job", "So that no document passes as complete without a page, %s will not run on."),
    PAGES_STAY_FAILED("other failed page", "This leaves %s failed."),
    PAGES_STAY_RUNNING("page", "This leaves %s running, as a worker may still be at it."),
    PAGES_LEFT_OUT("chosen page", "The action does not apply to %s."),
    PAGES_STRANDED("page", "A worker left %s running, which will be queued too."),
    WORKER_MUST_NOTICE("job", "Workers are running %s, and will stop only when they notice."),
    WORKER_MAY_LIVE(
            "expired lease", "The worker behind %s may be slow, not dead. It is shut out if it tests the job's state."),
    LEASE_NOT_RESTORED("job", "A lease is never handed back, so %s will be queued instead of running."),
    LIMIT_RAISED("job", "The attempt limit of %s is spent, and will be raised to allow one more."),
    ANNOUNCED("job", "A new outbox row will announce %s."),
    OUTBOX_STAYS("job", "The outbox has announced %s already, and that is not taken back."),
    GOES_LAST("job", "This puts %s at the end of the line, ahead of no waiting job.");

    private final String noun;
    private final String sentence;

    PreviewNote(String noun, String sentence) {
        this.noun = noun;
        this.sentence = sentence;
    }

    public String describe(long count) {
        return sentence.replace("%s", Format.counted(count, noun));
    }
}
