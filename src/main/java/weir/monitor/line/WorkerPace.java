package weir.monitor.line;

import java.util.List;
import java.util.Set;
import java.util.function.DoublePredicate;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import weir.monitor.line.LineLog.Step;
import weir.monitor.line.QueueStep.Group;
import weir.monitor.line.QueueStep.Kind;
import weir.monitor.line.QueueStep.Tally;

/**
 * How fast a pool of workers gets through its jobs, and how fast new ones come. Both are in work, which is the seconds
 * for which a job keeps a worker from the next, so that they hold when the mix of kinds changes.
 */
final class WorkerPace {
    private static final int MIN_STARTS = 20;
    private static final double MIN_SECONDS = 5;
    private static final double MIN_SILENCE_SECONDS = 10;
    /** Workers have stopped once they are silent for this many times their longest pause. */
    private static final double SILENT_PAUSES = 2;

    private static final int POLLS_FOR_CLAIM_TIME = 30;
    private static final double MIN_CLAIM_SECONDS = 0.001;
    /** A poll saw an upload if it brings this many jobs more than three times those of the busiest usual poll. */
    private static final int UPLOAD = 10;
    /** Uploads that keep coming are part of the rate. */
    private static final int MAX_ODD_UPLOADS = 2;

    private final Set<@Nullable String> pool;
    private final List<Step> steps;
    private final RunTimes runTimes;
    private final double claimSeconds;
    private final Series service;

    WorkerPace(Set<@Nullable String> pool, List<Step> steps) {
        this.pool = pool;
        this.steps = steps;
        runTimes = new RunTimes(pool, steps);
        claimSeconds = claimSeconds();
        service = service(pool);
    }

    /** The time that a worker spends between two jobs, going by how far the number running stays below its peak. */
    private double claimSeconds() {
        List<Step> busy = backlogged(pool);
        List<Step> latest = busy.subList(Math.max(0, busy.size() - POLLS_FOR_CLAIM_TIME), busy.size());
        Series running = count(latest, pool, tally -> tally.running).sinceLastChange();
        double peak =
                running.points().stream().mapToDouble(Series.Point::amount).reduce(1, Math::max);
        double idle = peak - running.total() / Math.max(1, running.points().size());
        double rate = count(running.steps(), pool, tally -> tally.started).rate();
        return Math.max(MIN_CLAIM_SECONDS, rate > 0 ? idle / rate : 0);
    }

    private List<Step> backlogged(Set<@Nullable String> queues) {
        return steps.stream()
                .filter(step -> step.of(queues).stream().anyMatch(queue -> queue.backlogged))
                .toList();
    }

    private static Series count(List<Step> steps, Set<@Nullable String> queues, ToLongFunction<Tally> jobs) {
        return sum(steps, queues, (_, tally) -> (double) jobs.applyAsLong(tally));
    }

    private static Series sum(List<Step> steps, Set<@Nullable String> queues, ToDoubleBiFunction<Group, Tally> amount) {
        return Series.of(
                steps,
                step -> step.of(queues).stream()
                        .flatMap(queue -> queue.tallies.entrySet().stream())
                        .mapToDouble(tally -> amount.applyAsDouble(tally.getKey(), tally.getValue()))
                        .sum());
    }

    /** The work that started while those queues had a backlog, at their present pace. */
    private Series service(Set<@Nullable String> queues) {
        return sum(backlogged(queues), queues, (group, tally) -> (double) tally.started * work(group.kind()))
                .sinceLastChange();
    }

    RunTimes runTimes() {
        return runTimes;
    }

    double work(Kind kind) {
        return runTimes.seconds(kind) + claimSeconds;
    }

    boolean isMeasured() {
        Series whole = wholeRounds();
        return whole.seconds() >= MIN_SECONDS
                && count(whole.steps(), pool, tally -> tally.started).total() >= MIN_STARTS;
    }

    /** The work that the pool starts in a second. */
    double capacity() {
        return wholeRounds().rate();
    }

    /** From just after one start to another, so that workers which claim in batches are timed over whole batches. */
    private Series wholeRounds() {
        List<Series.Point> points = service.points();
        int first = 0;
        int end = points.size();
        while (end > 0 && points.get(end - 1).amount() == 0) {
            end--;
        }
        while (first < end && points.get(first).amount() == 0) {
            first++;
        }
        return new Series(points.subList(Math.min(first + 1, end), end));
    }

    /** The work a second that some of the pool's queues get while they have a backlog; all of it if they have had none. */
    double share(Set<@Nullable String> queues) {
        Series its = service(queues);
        return its.points().isEmpty() ? capacity() : its.rate();
    }

    /** Whether jobs of those queues start while the pool works at its present pace. */
    boolean serves(Set<@Nullable String> queues) {
        return count(service.steps(), queues, tally -> tally.started).total() > 0;
    }

    /** For how long no job has started, if jobs have waited for unusually long with none starting; otherwise zero. */
    double stoppedSeconds() {
        double silence = 0;
        double longest = 0;
        for (Step step : steps) {
            List<QueueStep> queues = step.of(pool);
            if (queues.stream().anyMatch(queue -> queue.started() > 0)) {
                // A pause before the present pace was an outage, and excuses no other.
                boolean usual = !service.points().isEmpty()
                        && step.from() - silence
                                >= service.points().getFirst().step().from();
                longest = usual ? Math.max(longest, silence) : longest;
                silence = 0;
            } else {
                silence = queues.stream().anyMatch(queue -> queue.backlogged) ? silence + step.seconds() : 0;
            }
        }
        return silence > Math.max(MIN_SILENCE_SECONDS, SILENT_PAUSES * longest) ? silence : 0;
    }

    /** The work a second that new jobs of some priorities bring. An odd upload is not expected again. */
    double arrivals(Set<@Nullable String> queues, DoublePredicate priorities) {
        Series jobs =
                sum(steps, queues, (group, tally) -> priorities.test(group.priority()) ? (double) tally.arrived : 0);
        double[] sorted = jobs.points().stream()
                .mapToDouble(Series.Point::amount)
                .sorted()
                .toArray();
        double usual = sorted.length > MAX_ODD_UPLOADS ? sorted[sorted.length - 1 - MAX_ODD_UPLOADS] : 0;
        List<Step> ordinary = jobs.points().stream()
                .filter(point -> point.amount() < UPLOAD + 3 * usual)
                .map(Series.Point::step)
                .toList();
        return sum(
                        ordinary,
                        queues,
                        (group, tally) ->
                                priorities.test(group.priority()) ? (double) tally.arrived * work(group.kind()) : 0)
                .sinceLastChange()
                .rate();
    }

    /** The work a second that failed attempts of some priorities bring back, once they have backed off. */
    Inflow retries(Set<@Nullable String> queues, DoublePredicate priorities, double until) {
        Series work = sum(
                        steps,
                        queues,
                        (group, tally) ->
                                priorities.test(group.priority()) ? (double) tally.retries * work(group.kind()) : 0)
                .sinceLastChange();
        double retries = count(work.steps(), queues, tally -> tally.retries).total();
        double backOff =
                sum(work.steps(), queues, (_, tally) -> tally.backOffSeconds).total() / Math.max(1, retries);
        return new Inflow(work.rate(), backOff, until);
    }

    /** Work that keeps coming at a rate, from and until some seconds from now. */
    record Inflow(double rate, double from, double until) {
        double between(double start, double end) {
            return rate * Math.max(0, Math.min(end, until) - Math.max(start, from));
        }
    }
}
