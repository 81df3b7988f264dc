package weir.history;

/** What history records. To add a measure, give it an id below 64 that has never been used. */
public enum Measure {
    ARRIVALS(0, Kind.FLOW),
    COMPLETIONS(1, Kind.FLOW),
    /** The completions that ended as failed. */
    FAILURES(2, Kind.FLOW),
    /** The attempts beyond their first that completed jobs took. */
    EXTRA_ATTEMPTS(3, Kind.FLOW),
    BACKLOG(4, Kind.LEVEL),
    SCHEDULED(5, Kind.LEVEL),
    QUEUED(6, Kind.LEVEL),
    /** Claimed jobs, whether or not their lease has expired. */
    RUNNING(7, Kind.LEVEL),
    EXPIRED(8, Kind.LEVEL),
    PARTIAL(9, Kind.LEVEL),
    OLDEST_WAIT(10, Kind.SECONDS),
    OUTBOX_AGE(11, Kind.SECONDS);

    private enum Kind {
        FLOW,
        LEVEL,
        SECONDS
    }

    /** Names the measure in stored buckets. */
    final int id;

    private final Kind kind;

    Measure(int id, Kind kind) {
        this.id = id;
        this.kind = kind;
    }

    /** Whether it is in jobs a second, not a number of jobs or an age. */
    public boolean isFlow() {
        return kind == Kind.FLOW;
    }
}
