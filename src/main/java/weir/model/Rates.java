package weir.model;

/**
 * Jobs a second, as means over the last few seconds.
 *
 * @param failures the part of the completions that ended as failed
 * @param seconds the length of the period that they are means of
 */
public record Rates(double arrivals, double completions, double failures, double seconds, boolean exact) {
    /**
     * The period of the means. A plain mean shows a change in full after this long, which an exponential one never
     * does.
     */
    public static final double MEAN_SECONDS = 10;

    /** How much faster jobs finish than arrive. */
    public double net() {
        return completions - arrivals;
    }

    /** Such as "about 9/s in, 50/s out". */
    public String describe() {
        return (exact ? "" : "about ") + Format.rate(arrivals) + " in, " + Format.rate(completions) + " out";
    }
}
