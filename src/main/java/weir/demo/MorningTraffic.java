package weir.demo;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/** The demo's traffic. It opens at time zero, and one curve serves the seeded past and the live present. */
final class MorningTraffic implements Traffic {
    static final int WORKERS = 8;
    /** A little more than the hour that the charts open with. */
    static final double BEGAN = -3900;

    static final double TRICKLE_PER_SECOND = 3;
    private static final double BURST_BEGAN = -600;
    private static final double SECONDS_TO_PEAK = 125;
    private static final double PEAK_PER_SECOND = 59;

    @Override
    public List<Upload> between(double from, double to, RandomGenerator random) {
        double swell = 1 + 0.08 * Math.sin(from / 11) + 0.07 * Math.sin(from / 29) + 0.05 * Math.sin(from / 173);
        double age = Math.max(0, from - BURST_BEGAN) / SECONDS_TO_PEAK;
        double burst = PEAK_PER_SECOND * age * Math.exp(1 - age);
        List<Upload> uploads = new ArrayList<>();
        atRandom(TRICKLE_PER_SECOND * swell * (to - from), Upload::everyday, random, uploads);
        atRandom(burst * swell * (to - from), Upload::inBurst, random, uploads);
        return uploads;
    }

    /** A Poisson process with that mean. */
    private static void atRandom(
            double mean, Function<RandomGenerator, Upload> kind, RandomGenerator random, List<Upload> uploads) {
        for (double at = random.nextExponential(); at < mean; at += random.nextExponential()) {
            uploads.add(kind.apply(random));
        }
    }
}
