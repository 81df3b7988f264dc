package weir.model;

/** The words for a stuck job, for each way in which a queue can show that a worker has died. */
public enum StuckBy {
    NOTHING("Stuck", "stuck jobs", "Deadline"),
    LEASE("Lease expired", "expired leases", "Lease"),
    TIMEOUT("Timed out", "timed-out jobs", "Timeout"),
    HEARTBEAT("No heartbeat", "jobs with no heartbeat", "Heartbeat");

    private final String label;
    private final String plural;
    private final String deadline;

    StuckBy(String label, String plural, String deadline) {
        this.label = label;
        this.plural = plural;
        this.deadline = deadline;
    }

    /** Of one stuck job, such as "Lease expired". */
    public String label() {
        return label;
    }

    /** A heading for the time at which a job becomes stuck. */
    public String deadline() {
        return deadline;
    }

    /** Such as "5 leases expired". */
    public String counted(long jobs) {
        return switch (this) {
            case LEASE -> Format.counted(jobs, "lease") + " expired";
            case HEARTBEAT -> Format.count(jobs) + " with no heartbeat";
            case TIMEOUT, NOTHING -> Format.count(jobs) + " timed out";
        };
    }

    /** What the backlog is made of. */
    public String backlog() {
        return this == NOTHING ? "queued jobs" : "queued jobs and " + plural;
    }
}
