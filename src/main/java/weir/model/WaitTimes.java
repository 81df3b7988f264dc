package weir.model;

/** How long a set of jobs has waited, in seconds. The oldest is exact; the percentiles are right to a second. */
public record WaitTimes(double oldest, double p99, double p95, double p50) {
    /** Nothing waits. */
    public static final WaitTimes NONE = new WaitTimes(0, 0, 0, 0);
}
