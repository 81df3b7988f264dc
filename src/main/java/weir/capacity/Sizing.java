package weir.capacity;

import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.model.Format;

/** The what-if: today's workers as measured, under a question's growth, limit and polling. */
public final class Sizing {
    /** The longest wait over the whole record with that many workers. */
    public record Step(int workers, double worstWait) {}

    private static final int MAX_STEPS = 48;

    private final ReviewQuestion question;
    private final Fleet today;
    private final boolean countsWorkers;
    private final Replay replay;
    private final OptionalInt fewest;

    /** {@code workers} are those that earned the service rate. Today's may be more or fewer. */
    private Sizing(Trace trace, ServiceRate service, ReviewQuestion question, @Nullable Integer workers) {
        this.question = question;
        countsWorkers = workers != null;
        int count = workers == null ? Math.clamp(Math.round(service.running()), 1, WhatIfLimits.MAX_WORKERS) : workers;
        today = new Fleet(
                Objects.requireNonNullElse(question.workersToday(), count),
                service.unhindered() / count,
                Double.isNaN(service.running()) ? 0 : service.running() / count,
                question.limit() == null ? service.plateau() : question.limit(),
                // A batch is one worker's, so it says nothing until workers are counted.
                countsWorkers ? question.polling() : null);
        replay = new Replay(trace, question.growth());
        fewest = today.fewest(fleet -> replay.worst(fleet).seconds() <= question.targetSeconds());
    }

    /** Null without a measured rate, or with nothing to divide it by. */
    public static @Nullable Sizing of(CapacityReview review, ReviewQuestion question) {
        ServiceRate service = review.service();
        if (service == null) {
            return null;
        }
        Integer workers = review.workersNamed() == null ? question.workersToday() : review.workersNamed();
        return workers == null && Double.isNaN(service.running())
                ? null
                : new Sizing(review.trace(), service, question, workers);
    }

    public ReviewQuestion question() {
        return question;
    }

    public Fleet today() {
        return today;
    }

    /** If not, the unit is a job running at once, which is all that the table shows. */
    public boolean countsWorkers() {
        return countsWorkers;
    }

    /** Such as "12 workers", or "36 jobs running at once". */
    public String words(int count) {
        return countsWorkers ? Format.counted(count, "worker") : Format.counted(count, "job") + " running at once";
    }

    public String unit() {
        return countsWorkers ? "Workers" : "Jobs running at once";
    }

    /** The fewest that keep every wait on record within the target; empty if no number does. */
    public OptionalInt fewest() {
        return fewest;
    }

    /** The fewest that meet the target or, failing that, beyond which more are no use. */
    public int best() {
        double most = today.withWorkers(WhatIfLimits.MAX_WORKERS).rate();
        return fewest.orElseGet(() -> today.limit() == null
                ? today.workers()
                : today.fewest(fleet -> fleet.rate() >= most).orElseThrow());
    }

    /** How many seem to have served a burst, by the jobs running while its backlog stood; 0 if that is unknown. */
    public int workersIn(Burst burst) {
        double running = new Trace(burst.intervals())
                .quantile(
                        interval -> interval.leastBacklog() > interval.running() ? interval.running() : Double.NaN,
                        0.5);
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
