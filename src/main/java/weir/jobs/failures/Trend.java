package weir.jobs.failures;

import java.util.List;

/**
 * When a group's jobs were last seen to fail. A job that was retried since has left the group, and is not counted.
 *
 * @param counts jobs in each of {@link #STEPS} equal parts of the period, the oldest first
 * @param earlier the jobs from before the period
 * @param byEnqueue some rows tell only when the job came, which may be long before it failed
 */
public record Trend(double periodSeconds, List<Long> counts, long earlier, boolean byEnqueue) {
    public static final int STEPS = 24;

    private static final int LATE_STEPS = 4;
    /** How many standard deviations a change must exceed not to pass for chance. */
    private static final double SURE = 3;

    /** Such as "rising": the period's last sixth against the rest. Empty where the counts show no change for sure. */
    public String words() {
        if (byEnqueue) {
            return "as enqueued";
        }
        long all = sum(counts);
        long late = sum(counts.subList(STEPS - LATE_STEPS, STEPS));
        if (late == 0) {
            return all + earlier == 0 ? "" : "none lately";
        }
        if (late == all && earlier == 0) {
            return "new";
        }
        double share = (double) LATE_STEPS / STEPS;
        double excess = (late - all * share) / Math.sqrt(all * share * (1 - share));
        double ratio = late / share / ((all - late) / (1 - share));
        if (late >= 5 && excess > SURE && ratio > 1.5) {
            return "rising";
        }
        return excess < -SURE && ratio < 1 / 1.5 ? "falling" : "";
    }

    private static long sum(List<Long> counts) {
        return counts.stream().mapToLong(Long::longValue).sum();
    }
}
