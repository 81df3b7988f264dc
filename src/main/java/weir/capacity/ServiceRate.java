package weir.capacity;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the workers can do, measured while a backlog stood. Medians throughout, so that an outage does not set the pace.
 *
 * @param stretches all the evidence
 * @param rate the jobs a second that the workers of the latest backlog finish
 * @param running the jobs that they had claimed at a time; NaN if that is not on record
 * @param unhindered what they would finish with no plateau in their way
 * @param plateau the jobs a second that running more at once did not beat; null if none was seen
 */
public record ServiceRate(
        List<BusyPeriod> stretches,
        double rate,
        double running,
        double unhindered,
        @Nullable Double plateau) {

    private static final int MIN_STRETCHES = 2;
    private static final double MIN_RUNNING = 0.75;
    private static final int LATEST = 3;
    /** Counts of running jobs within this ratio are taken for the same workers. */
    private static final double ALIKE = 1.25;

    private static final double SAME_RATE = 0.05;
    /** A plateau: this many times the running jobs, and already that share of the best rate without them. */
    private static final double WIDER = 1.5;

    private static final double NEARLY = 0.88;
    /** Chance alone spreads one fleet's counts over about this many standard deviations. */
    private static final double SCATTERS = 7;

    /** Null if backlogs were too few or too short to measure by. */
    static @Nullable ServiceRate measure(Trace trace) {
        List<BusyPeriod> all = BusyPeriod.in(trace);
        List<BusyPeriod> counted =
                all.stream().filter(each -> each.running() > 0).toList();
        // Quick jobs are seldom caught running, and the few that are say nothing of the workers.
        if (counted.size() < MIN_STRETCHES || median(counted, BusyPeriod::running) < MIN_RUNNING) {
            double rate = median(all, BusyPeriod::rate);
            return all.size() < MIN_STRETCHES ? null : new ServiceRate(all, rate, Double.NaN, rate, null);
        }
        double latest = median(counted.reversed().stream().limit(LATEST).toList(), BusyPeriod::running);
        List<BusyPeriod> today = within(counted, latest / ALIKE, latest * ALIKE);
        double rate = median(today, BusyPeriod::rate);
        double running = median(today, BusyPeriod::running);
        double knee = knee(counted);
        if (Double.isNaN(knee)) {
            return new ServiceRate(counted, rate, running, rate, null);
        }
        double plateau = median(within(counted, WIDER * knee, Double.POSITIVE_INFINITY), BusyPeriod::rate);
        List<BusyPeriod> below = within(counted, 0, knee / ALIKE);
        double perRunning = median(
                below.size() < MIN_STRETCHES ? within(counted, knee, knee * ALIKE) : below,
                each -> each.rate() / each.running());
        double unhindered = running < knee ? rate : Math.max(rate, perRunning * running);
        return new ServiceRate(counted, rate, running, unhindered, plateau);
    }

    /** The fewest running jobs that reached the plateau; NaN if there is none. */
    private static double knee(List<BusyPeriod> stretches) {
        List<List<BusyPeriod>> levels = stretches.stream()
                .collect(groupingBy(
                        each -> Math.round(Math.log(each.running()) / Math.log(ALIKE)), TreeMap::new, toList()))
                .values()
                .stream()
                .filter(level -> level.size() >= MIN_STRETCHES)
                .toList();
        double best = levels.stream()
                .mapToDouble(level -> median(level, BusyPeriod::rate))
                .max()
                .orElse(0);
        double wider = Math.max(WIDER, Math.exp(SCATTERS * scatter(stretches)));
        return levels.stream()
                .filter(level -> median(level, BusyPeriod::rate) >= NEARLY * best)
                .filter(level ->
                        median(levels.getLast(), BusyPeriod::running) >= wider * median(level, BusyPeriod::running))
                .flatMap(List::stream)
                .mapToDouble(BusyPeriod::running)
                .min()
                .orElse(Double.NaN);
    }

    /** How much the count of running jobs varies by chance, as a logarithm, judged by stretches that adjoin. */
    private static double scatter(List<BusyPeriod> stretches) {
        return Math.sqrt(IntStream.range(1, stretches.size())
                .filter(index ->
                        stretches.get(index).from() == stretches.get(index - 1).to())
                .mapToDouble(index -> Math.log(stretches.get(index).running()
                        / stretches.get(index - 1).running()))
                .map(change -> change * change / 2)
                .average()
                .orElse(0));
    }

    private static List<BusyPeriod> within(List<BusyPeriod> stretches, double leastRunning, double mostRunning) {
        return stretches.stream()
                .filter(each -> each.running() >= leastRunning && each.running() <= mostRunning)
                .toList();
    }

    /** Always one of the values. */
    private static double median(List<BusyPeriod> stretches, ToDoubleFunction<BusyPeriod> measure) {
        return stretches.stream()
                .mapToDouble(measure)
                .sorted()
                .skip(Math.max(0, stretches.size() - 1) / 2)
                .findFirst()
                .orElse(Double.NaN);
    }

    /** The latest stretch that bears the rate out. A later one may have had a worker more or fewer. */
    BusyPeriod typical() {
        List<BusyPeriod> alike =
                Double.isNaN(running) ? stretches : within(stretches, running / ALIKE, running * ALIKE);
        return alike.reversed().stream()
                .filter(each -> Math.abs(each.rate() - rate) <= SAME_RATE * rate)
                .findFirst()
                .orElse(stretches.getLast());
    }

    /** A time at which the workers were those that earned the rate, in epoch milliseconds. */
    public long measuredAt() {
        return typical().from();
    }

    public double seconds() {
        return stretches.stream().mapToDouble(BusyPeriod::seconds).sum();
    }

    /** The most jobs running at once under a backlog, outliers aside. Beyond it, scaling is an assumption. */
    public double mostRunning() {
        return stretches.stream()
                .mapToDouble(BusyPeriod::running)
                .sorted()
                .skip(stretches.size() * 19L / 20)
                .findFirst()
                .orElseThrow();
    }
}
