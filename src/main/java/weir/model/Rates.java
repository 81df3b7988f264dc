package weir.model;

/** The moves of the last few seconds, and their means a second. */
public record Rates(Moves moves, double seconds, boolean exact) {
    /**
     * The period of the means. A plain mean shows a change in full after this long, which an exponential one never
     * does.
     */
    public static final double MEAN_SECONDS = 10;

    /** The period of a trend. */
    public static final double TREND_SECONDS = 60;

    /** With fewer attempts ending a minute than this, ten seconds would show only zeros and spikes. */
    private static final long SPARSE_ATTEMPTS = 20;

    /** Whether this trend should stand in for the means while work waits. */
    public boolean isSparse() {
        return moves.attemptsEnded() > 0 && moves.attemptsEnded() < SPARSE_ATTEMPTS && seconds > 3 * MEAN_SECONDS;
    }

    public double arrivals() {
        return moves.arrived() / seconds;
    }

    public double completions() {
        return moves.completed() / seconds;
    }

    /** The part of the completions that failed for good. */
    public double failures() {
        return moves.failed() / seconds;
    }

    /** Attempts that failed, for good or not. */
    public double failedAttempts() {
        return moves.attemptsFailed() / seconds;
    }

    public double returns() {
        return moves.returned() / seconds;
    }

    public double removals() {
        return moves.removed() / seconds;
    }

    /** What joins the backlog: arrivals and returns. */
    public double inflow() {
        return arrivals() + returns();
    }

    /** What workers take out of the backlog: the attempts that end. */
    public double outflow() {
        return moves.attemptsEnded() / seconds;
    }

    /** How fast the backlog drains by the workers' doing. */
    public double net() {
        return outflow() - inflow();
    }

    /** Such as "about 9/s in, 50/s out". */
    public String describe() {
        return (exact ? "" : "about ") + Format.rate(inflow()) + " in, " + Format.rate(outflow()) + " out";
    }

    /** Of a backlog that is falling behind, with no full stop. */
    public String describeGrowth() {
        if (net() < 0) {
            return "Arriving " + (exact ? "" : "about ") + Format.rate(-net()) + " faster than they finish ("
                    + describe() + ")";
        }
        return net() == 0
                ? "The backlog is not shrinking (" + describe() + ")"
                : "The backlog has grown over the last minute (now " + describe() + ")";
    }
}
