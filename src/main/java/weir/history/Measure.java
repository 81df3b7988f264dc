package weir.history;

/** What history records. The order is part of the stored format: add at the end only. */
public enum Measure {
    ARRIVALS,
    COMPLETIONS,
    /** The completions that ended as failed. */
    FAILURES,
    /** The attempts beyond their first that completed jobs took. */
    EXTRA_ATTEMPTS,
    BACKLOG,
    SCHEDULED,
    QUEUED,
    /** Claimed jobs, whether or not their lease has expired. */
    RUNNING,
    EXPIRED,
    PARTIAL,
    /** In seconds, like the outbox's age. */
    OLDEST_WAIT,
    OUTBOX_AGE;

    /** Whether it is in jobs a second, not a level or an age. */
    public boolean isFlow() {
        return compareTo(BACKLOG) < 0;
    }
}
