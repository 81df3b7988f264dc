package weir.history;

/** What history records. To add a measure, give it an id below 64 that has never been used. */
public enum Measure {
    ARRIVALS(0),
    COMPLETIONS(1),
    /** The completions that ended as failed. */
    FAILURES(2),
    /** The attempts beyond their first that completed jobs took. */
    EXTRA_ATTEMPTS(3),
    BACKLOG(4),
    SCHEDULED(5),
    QUEUED(6),
    /** Claimed jobs, whether or not their lease has expired. */
    RUNNING(7),
    EXPIRED(8),
    PARTIAL(9),
    OLDEST_WAIT(10),
    OUTBOX_AGE(11),
    /** The failures, and the attempts that backed off. */
    FAILED_ATTEMPTS(12),
    RETURNS(13),
    REMOVALS(14),
    /** The scheduled jobs that have had an attempt. */
    BACKING_OFF(15);

    /** Names the measure in stored buckets. */
    final int id;

    Measure(int id) {
        this.id = id;
    }

    /** Whether it is in jobs a second, not a number of jobs or an age. */
    public boolean isFlow() {
        return switch (this) {
            case ARRIVALS, COMPLETIONS, FAILURES, EXTRA_ATTEMPTS, FAILED_ATTEMPTS, RETURNS, REMOVALS -> true;
            case BACKLOG, SCHEDULED, QUEUED, RUNNING, EXPIRED, PARTIAL, OLDEST_WAIT, OUTBOX_AGE, BACKING_OFF -> false;
        };
    }
}
