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
        List<Stretch> stretches,
        double rate,
        double running,
        double unhindered,
        @Nullable Double plateau) {

    private static final int LEAST_STRETCHES = 2;
    private static final double LEAST_RUNNING = 0.75;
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
        List<Stretch> all = Stretch.in(trace);
        List<Stretch> counted = all.stream().filter(each -> each.running() > 0).toList();
        // Quick jobs are seldom caught running, and the few that are say nothing of the workers.
        if (counted.size() < LEAST_STRETCHES || median(counted, Stretch::running) < LEAST_RUNNING) {
            double rate = median(all, Stretch::rate);
            return all.size() < LEAST_STRETCHES ? null : new ServiceRate(all, rate, Double.NaN, rate, null);
        }
        double latest = median(counted.reversed().stream().limit(LATEST).toList(), Stretch::running);
        List<Stretch> today = within(counted, latest / ALIKE, latest * ALIKE);
        double rate = median(today, Stretch::rate);
        double running = median(today, Stretch::running);
        double knee = knee(counted);
        if (Double.isNaN(knee)) {
            return new ServiceRate(counted, rate, running, rate, null);
        }
        double plateau = median(within(counted, WIDER * knee, Double.POSITIVE_INFINITY), Stretch::rate);
        List<Stretch> below = within(counted, 0, knee / ALIKE);
        double perRunning = median(
                below.size() < LEAST_STRETCHES ? within(counted, knee, knee * ALIKE) : below,
                each -> each.rate() / each.running());
        double unhindered = running < knee ? rate : Math.max(rate, perRunning * running);
        return new ServiceRate(counted, rate, running, unhindered, plateau);
    }

    /** The fewest running jobs that reached the plateau; NaN if there is none. */
    private static double knee(List<Stretch> stretches) {
        List<List<Stretch>> levels = stretches.stream()
                .collect(groupingBy(
                        each -> Math.round(Math.log(each.running()) / Math.log(ALIKE)), TreeMap::new, toList()))
                .values()
                .stream()
                .filter(level -> level.size() >= LEAST_STRETCHES)
                .toList();
        double best = levels.stream()
                .mapToDouble(level -> median(level, Stretch::rate))
                .max()
                .orElse(0);
        double wider = Math.max(WIDER, Math.exp(SCATTERS * scatter(stretches)));
        return levels.stream()
                .filter(level -> median(level, Stretch::rate) >= NEARLY * best)
                .filter(level -> median(levels.getLast(), Stretch::running) >= wider * median(level, Stretch::running))
                .flatMap(List::stream)
                .mapToDouble(Stretch::running)
                .min()
                .orElse(Double.NaN);
    }

    /** How much the count of running jobs varies by chance, as a logarithm, judged by stretches that adjoin. */
    private static double scatter(List<Stretch> stretches) {
        return Math.sqrt(IntStream.range(1, stretches.size())
                .filter(index ->
                        stretches.get(index).from() == stretches.get(index - 1).to())
                .mapToDouble(index -> Math.log(stretches.get(index).running()
                        / stretches.get(index - 1).running()))
                .map(change -> change * change / 2)
                .average()
                .orElse(0));
    }

    private static List<Stretch> within(List<Stretch> stretches, double leastRunning, double mostRunning) {
        return stretches.stream()
                .filter(each -> each.running() >= leastRunning && each.running() <= mostRunning)
                .toList();
    }

    /** Always one of the values. */
    private static double median(List<Stretch> stretches, ToDoubleFunction<Stretch> measure) {
        return stretches.stream()
                .mapToDouble(measure)
                .sorted()
                .skip(Math.max(0, stretches.size() - 1) / 2)
                .findFirst()
                .orElse(Double.NaN);
    }

    /** The latest stretch that bears the rate out. A later one may have had a worker more or fewer. */
    Stretch typical() {
        List<Stretch> alike = Double.isNaN(running) ? stretches : within(stretches, running / ALIKE, running * ALIKE);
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
        return stretches.stream().mapToDouble(Stretch::seconds).sum();
    }

    /** The most jobs running at once under a backlog, outliers aside. Beyond it, scaling is an assumption. */
    public double mostRunning() {
        return stretches.stream()
                .mapToDouble(Stretch::running)
                .sorted()
                .skip(stretches.size() * 19L / 20)
                .findFirst()
                .orElseThrow();
    }
}
