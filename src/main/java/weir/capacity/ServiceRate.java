package weir.capacity;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The workers' capacity, measured over the {@link BusyPeriod}s of a trace. Every figure is a median, so that an outage
 * does not distort it.
 *
 * @param periods the busy periods that it is measured over
 * @param rate the jobs a second that the workers of the latest backlog finish
 * @param running the jobs that they had claimed at a time; NaN if that is not on record
 * @param unhindered the jobs a second that they would finish if there were no plateau
 * @param plateau the rate at which throughput levelled off although more jobs ran at once; null if it never did
 */
public record ServiceRate(
        List<BusyPeriod> periods,
        double rate,
        double running,
        double unhindered,
        @Nullable Double plateau) {

    private static final int MIN_PERIODS = 2;
    private static final double MIN_RUNNING = 0.75;
    private static final int LATEST_PERIODS = 3;
    private static final double OUTAGE_COST = 3;
    /** Counts of running jobs within this ratio are taken for the same workers. */
    private static final double SAME_FLEET_RATIO = 1.25;

    private static final double RATE_TOLERANCE = 0.05;
    /** A plateau needs this many times the running jobs of a level that already had that share of the best rate. */
    private static final double PLATEAU_WIDTH = 1.5;

    private static final double PLATEAU_SHARE = 0.88;
    /** With an unchanged number of workers, the running count varies over about this many standard deviations. */
    private static final double NOISE_DEVIATIONS = 7;

    /** Null if backlogs were too few or too short to measure by. */
    static @Nullable ServiceRate measure(Trace trace) {
        List<BusyPeriod> all = BusyPeriod.in(trace);
        List<BusyPeriod> counted =
                all.stream().filter(each -> each.running() > 0).toList();
        // Quick jobs are seldom seen running, so their running count says nothing about the number of workers.
        if (counted.size() < MIN_PERIODS || median(counted, BusyPeriod::running) < MIN_RUNNING) {
            double rate = median(all, BusyPeriod::rate);
            return all.size() < MIN_PERIODS ? null : new ServiceRate(all, rate, Double.NaN, rate, null);
        }
        double latest = median(counted.reversed().stream().limit(LATEST_PERIODS).toList(), BusyPeriod::running);
        List<BusyPeriod> today = sameFleet(counted, latest);
        double rate = median(today, BusyPeriod::rate);
        double running = median(today, BusyPeriod::running);
        double plateauStart = plateauStart(counted);
        if (Double.isNaN(plateauStart)) {
            return new ServiceRate(counted, rate, running, rate, null);
        }
        double plateau =
                median(within(counted, PLATEAU_WIDTH * plateauStart, Double.POSITIVE_INFINITY), BusyPeriod::rate);
        List<BusyPeriod> below = within(counted, 0, plateauStart / SAME_FLEET_RATIO);
        double perRunning = median(
                below.size() < MIN_PERIODS ? within(counted, plateauStart, plateauStart * SAME_FLEET_RATIO) : below,
                each -> each.rate() / each.running());
        double unhindered = running < plateauStart ? rate : Math.max(rate, perRunning * running);
        return new ServiceRate(counted, rate, running, unhindered, plateau);
    }

    /** The fewest running jobs that reached the plateau; NaN if there is none. */
    private static double plateauStart(List<BusyPeriod> periods) {
        List<List<BusyPeriod>> levels = periods.stream()
                .collect(groupingBy(
                        each -> Math.round(Math.log(each.running()) / Math.log(SAME_FLEET_RATIO)),
                        TreeMap::new,
                        toList()))
                .values()
                .stream()
                .filter(level -> level.size() >= MIN_PERIODS)
                .toList();
        double best = levels.stream()
                .mapToDouble(level -> median(level, BusyPeriod::rate))
                .max()
                .orElse(0);
        double width = Math.max(PLATEAU_WIDTH, Math.exp(NOISE_DEVIATIONS * noise(periods)));
        return levels.stream()
                .filter(level -> median(level, BusyPeriod::rate) >= PLATEAU_SHARE * best)
                .filter(level ->
                        median(levels.getLast(), BusyPeriod::running) >= width * median(level, BusyPeriod::running))
                .flatMap(List::stream)
                .mapToDouble(BusyPeriod::running)
                .min()
                .orElse(Double.NaN);
    }

    /** The standard deviation of the running count's logarithm, estimated from adjacent busy periods. */
    private static double noise(List<BusyPeriod> periods) {
        return Math.sqrt(IntStream.range(1, periods.size())
                .filter(index ->
                        periods.get(index).from() == periods.get(index - 1).to())
                .mapToDouble(index -> Math.log(
                        periods.get(index).running() / periods.get(index - 1).running()))
                .map(change -> change * change / 2)
                .average()
                .orElse(0));
    }

    private static List<BusyPeriod> sameFleet(List<BusyPeriod> periods, double running) {
        return within(periods, running / SAME_FLEET_RATIO, running * SAME_FLEET_RATIO);
    }

    private static List<BusyPeriod> within(List<BusyPeriod> periods, double leastRunning, double mostRunning) {
        return periods.stream()
                .filter(each -> each.running() >= leastRunning && each.running() <= mostRunning)
                .toList();
    }

    /** The lower median, so it is always one of the values; NaN if there are none. */
    private static double median(List<BusyPeriod> periods, ToDoubleFunction<BusyPeriod> measure) {
        return periods.isEmpty() ? Double.NaN : sorted(periods, measure)[(periods.size() - 1) / 2];
    }

    private static double[] sorted(List<BusyPeriod> periods, ToDoubleFunction<BusyPeriod> measure) {
        return periods.stream().mapToDouble(measure).sorted().toArray();
    }

    /** The latest busy period whose rate matches. A later one may have had a worker more or fewer. */
    BusyPeriod typical() {
        List<BusyPeriod> alike = Double.isNaN(running) ? periods : sameFleet(periods, running);
        return alike.reversed().stream()
                .filter(each -> Math.abs(each.rate() - rate) <= RATE_TOLERANCE * rate)
                .findFirst()
                .orElse(periods.getLast());
    }

    /** How many times as long as usual the jobs of a busy period ran, which is the jobs running over their rate. */
    private double cost(BusyPeriod period) {
        double share = period.running() / running;
        boolean sameFleet = Double.isNaN(share) || Math.max(share, 1 / share) <= SAME_FLEET_RATIO;
        double expected = Math.min(sameFleet ? rate : unhindered * share, plateau == null ? Double.MAX_VALUE : plateau);
        return expected / period.rate();
    }

    /** How many times as long as usual a burst's jobs ran, outages aside; 1 if that is not known. */
    double cost(Burst burst) {
        List<BusyPeriod> own = periods.stream()
                .filter(each -> each.from() >= burst.from() && each.from() < burst.to())
                .toList();
        // With no count of running jobs, slower jobs look the same as fewer workers.
        if (own.size() < MIN_PERIODS || Double.isNaN(running)) {
            return 1;
        }
        double outage = OUTAGE_COST * median(own, this::cost);
        List<BusyPeriod> usual =
                own.stream().filter(each -> cost(each) <= outage).toList();
        return usual.stream()
                        .mapToDouble(each -> cost(each) * each.rate() * each.seconds())
                        .sum()
                / usual.stream()
                        .mapToDouble(each -> each.rate() * each.seconds())
                        .sum();
    }

    /** The share by which the workers' speed may be off: half the distance between its quartiles, and 10% at least. */
    double spread() {
        double[] speeds = sorted(periods, each -> 1 / cost(each));
        return Math.clamp((speeds[speeds.length * 3 / 4] - speeds[speeds.length / 4]) / 2, 0.1, 0.9);
    }

    /** A time at which the workers ran at this rate, in epoch milliseconds. */
    public long measuredAt() {
        return typical().from();
    }

    public double seconds() {
        return periods.stream().mapToDouble(BusyPeriod::seconds).sum();
    }

    /** The 95th percentile of jobs running at once under a backlog. Beyond it, scaling is an assumption. */
    public double mostRunning() {
        return sorted(periods, BusyPeriod::running)[periods.size() * 19 / 20];
    }
}
