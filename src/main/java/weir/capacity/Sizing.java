package weir.capacity;

import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.model.Format;

/**
 * Works out how many workers a queue needs, by replaying its history under a {@link ReviewQuestion}.
 *
 * @param countsWorkers if not, counts are of jobs running at once, which is all that the table shows
 * @param fewest the fewest that keep every wait on record within the target; empty if no number does
 * @param spread the share by which the workers' speed may be off
 * @param explainedWait the longest wait that the replay gives for the arrivals and the workers as they were measured
 */
public record Sizing(
        ReviewQuestion question,
        Fleet today,
        boolean countsWorkers,
        Replay replay,
        OptionalInt fewest,
        double spread,
        double explainedWait) {
    /** The highest multiple of the recorded arrivals that {@link #mostGrowth} tries. */
    public static final double MAX_GROWTH = 101;

    /** The longest wait over the whole record with that many workers. */
    public record Step(int workers, double worstWait) {}

    private static final int MAX_STEPS = 48;

    /** Null without a service rate, or if neither the workers nor the running jobs behind it can be counted. */
    public static @Nullable Sizing of(CapacityReview review, ReviewQuestion question) {
        ServiceRate service = review.service();
        // These ran when the service rate was measured. Today's may be more or fewer.
        Integer workers = review.workersNamed() == null ? question.workersToday() : review.workersNamed();
        if (service == null || (workers == null && Double.isNaN(service.running()))) {
            return null;
        }
        int count = workers == null ? Math.clamp(Math.round(service.running()), 1, WhatIfLimits.MAX_WORKERS) : workers;
        Fleet today = new Fleet(
                Objects.requireNonNullElse(question.workersToday(), count),
                service.unhindered() / count,
                Double.isNaN(service.running()) ? 0 : service.running() / count,
                question.limit() == null ? service.plateau() : question.limit(),
                // The poll batch is per worker, so polling applies only when the number of workers is known.
                workers != null ? question.polling() : null);
        Replay replay = new Replay(review.trace(), question.growth(), review.bursts(), service::cost);
        OptionalInt fewest = today.fewest(fleet -> replay.worst(fleet).seconds() <= question.targetSeconds());
        Fleet measured = new Fleet(count, today.workerRate(), today.held(), today.limit(), today.polling());
        return new Sizing(
                question,
                today,
                workers != null,
                replay,
                fewest,
                service.spread(),
                replay.worst(measured, 1).seconds());
    }

    /** Like {@code fewest}, for workers that are so many times as fast. */
    public OptionalInt fewestAt(double speed) {
        return new Fleet(today.workers(), speed * today.workerRate(), today.held(), today.limit(), today.polling())
                .fewest(fleet -> replay.worst(fleet).seconds() <= question.targetSeconds());
    }

    /** The highest multiple of the recorded arrivals at which today's workers meet the target. */
    public double mostGrowth() {
        double low = 0;
        double high = 2 * MAX_GROWTH;
        while (high - low > 0.001) {
            double middle = (low + high) / 2;
            if (replay.worst(today, middle).seconds() <= question.targetSeconds()) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return Math.min(low, MAX_GROWTH);
    }

    /** Such as "12 workers", or "36 jobs running at once". */
    public String words(int count) {
        return countsWorkers ? Format.counted(count, "worker") : Format.counted(count, "job") + " running at once";
    }

    public String unit() {
        return countsWorkers ? "Workers" : "Jobs running at once";
    }

    /** The fewest that meet the target or, if none do, the number beyond which more workers do not help. */
    public int best() {
        double most = today.withWorkers(WhatIfLimits.MAX_WORKERS).rate();
        return fewest.orElseGet(() -> today.limit() == null
                ? today.workers()
                : today.fewest(fleet -> fleet.rate() >= most).orElseThrow());
    }

    /** Estimates the workers that served a burst, from the jobs running during its backlog; 0 if that is unknown. */
    public int workersIn(Burst burst) {
        double running =
                burst.trace().quantile(step -> step.leastBacklog() > step.running() ? step.running() : Double.NaN, 0.5);
        return today.held() > 0 ? (int) Math.round(running / today.held()) : 0;
    }

    public Replay.Worst worst(int workers) {
        return replay.worst(today.withWorkers(workers));
    }

    public Replay.Outcome replay(Burst burst, int workers) {
        return replay.of(burst, today.withWorkers(workers));
    }

    /** Waits for the counts around today's and the best, leaving out those that never catch up. */
    public List<Step> curve() {
        int best = best();
        int low = Math.max(1, Math.min(today.workers(), best) * 3 / 4);
        int high = Math.min(WhatIfLimits.MAX_WORKERS, Math.max(today.workers(), best) * 2 + 2);
        int stride = Math.ceilDiv(high - low + 1, MAX_STEPS);
        return IntStream.concat(
                        IntStream.iterate(low, count -> count <= high, count -> count + stride),
                        IntStream.of(today.workers(), best))
                .distinct()
                .sorted()
                .mapToObj(count -> new Step(count, worst(count).seconds()))
                .filter(step -> Double.isFinite(step.worstWait()))
                .toList();
    }
}
