package weir.demo;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/**
 * The demo's uploads: a trickle, one burst, and a few emails. Time zero is when the demo opens, so the seeded past and the live
 * traffic follow one curve.
 */
final class MorningTraffic implements Customers.Traffic {
    static final int WORKERS = 8;
    static final int EMAIL_WORKERS = 2;
    /** A little more than the hour that the charts open with. */
    static final double BEGAN = -3900;

    static final double TRICKLE_PER_SECOND = 3;
    private static final double EMAILS_PER_SECOND = 0.7;
    private static final double BURST_BEGAN = -600;
    private static final double SECONDS_TO_PEAK = 125;
    /** Low enough for the longest wait to stay under the usual target, so that the demo opens healthy. */
    private static final double PEAK_PER_SECOND = 52;

    @Override
    public List<Upload> between(double from, double to, RandomGenerator random) {
        double variation = 1 + 0.08 * Math.sin(from / 11) + 0.07 * Math.sin(from / 29) + 0.05 * Math.sin(from / 173);
        double burst = burstRate(PEAK_PER_SECOND, from - BURST_BEGAN);
        List<Upload> uploads = new ArrayList<>();
        addPoisson(TRICKLE_PER_SECOND * variation * (to - from), Upload::everyday, random, uploads);
        addPoisson(burst * variation * (to - from), Upload::inBurst, random, uploads);
        addPoisson(EMAILS_PER_SECOND * (to - from), Upload::emailed, random, uploads);
        return uploads;
    }

    /** Jobs a second, that many seconds into a burst. It rises quickly to its peak and tails off. */
    static double burstRate(double peak, double seconds) {
        double age = Math.max(0, seconds) / SECONDS_TO_PEAK;
        return peak * age * Math.exp(1 - age);
    }

    /** Adds a Poisson-distributed number of uploads. */
    private static void addPoisson(
            double mean, Function<RandomGenerator, Upload> kind, RandomGenerator random, List<Upload> uploads) {
        for (double at = random.nextExponential(); at < mean; at += random.nextExponential()) {
            uploads.add(kind.apply(random));
        }
    }
}
