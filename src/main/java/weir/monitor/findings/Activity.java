package weir.monitor.findings;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.model.EpochSeconds;
import weir.model.JobState;
import weir.model.Rates;
import weir.model.Reading;
import weir.monitor.backfill.Reconstruction.Step;

/**
 * What the verdict needs to remember of earlier readings, such as when a job last finished. Times are epoch seconds.
 */
final class Activity {
    private record PartialCount(double at, long jobs) {}

    private final CompletionGaps gaps = new CompletionGaps();
    private final Deque<PartialCount> partialCounts = new ArrayDeque<>();
    private OutboxHead outbox = new OutboxHead();
    private @Nullable Reading previous;
    private double lastCompletion;
    private double lastArrival;
    private double lastMove;

    /** Forgets what no longer holds after a gap in the readings. How long jobs take still does. */
    void reset() {
        previous = null;
        partialCounts.clear();
    }

    void observe(Reading reading, @Nullable Rates trend, List<Step> past) {
        double now = EpochSeconds.seconds(reading.at());
        if (previous == null) {
            begin(reading.flow().rates(), trend, now);
        } else {
            compare(previous, reading, now);
        }
        previous = reading;
        if (reading.backlog() != null) {
            gaps.sawRunning(reading.atWork());
        }
        if (reading.counts().containsKey(JobState.PARTIAL)) {
            partialCounts.addLast(new PartialCount(now, reading.countOrZero(JobState.PARTIAL)));
        }
        partialCounts.removeIf(count -> count.at() < now - Rates.MEAN_SECONDS);
        if (reading.unpublished() != null) {
            outbox.saw(reading.unpublished(), now);
        }
        gaps.addPast(past);
        if (!past.isEmpty() && reading.flow().completed() == 0) {
            lastCompletion = past.reversed().stream()
                    .filter(step -> step.completed() > 0)
                    .findFirst()
                    .orElse(past.getFirst())
                    .end();
        }
    }

    /** Rates at the first reading come from the table's timestamps, and so tell of the time before it. */
    private void begin(@Nullable Rates rates, @Nullable Rates trend, double now) {
        lastCompletion = now - (trend != null && trend.completions() == 0 ? trend.seconds() : 0);
        lastMove = rates != null && rates.arrivals() + rates.completions() > 0 ? now : Double.NEGATIVE_INFINITY;
        lastArrival = now;
        outbox = new OutboxHead();
    }

    private void compare(Reading before, Reading reading, double now) {
        if (reading.flow().arrived() > before.flow().arrived()) {
            lastArrival = now;
            lastMove = now;
        }
        long finished = reading.flow().completed() - before.flow().completed();
        if (finished > 0) {
            // Only the part of a pause in which there was work says how long jobs take.
            double waited =
                    before.backlog() == null ? 0 : before.backlog().waits().oldest();
            double ran = before.atWork() > 0 ? now - lastArrival : 0;
            gaps.sawFinish(finished, now, Math.min(now - lastCompletion, Math.max(waited, ran)));
            lastCompletion = now;
            lastMove = now;
        }
    }

    CompletionGaps gaps() {
        return gaps;
    }

    OutboxHead outbox() {
        return outbox;
    }

    double lastCompletion() {
        return lastCompletion;
    }

    /** When a job last arrived or finished. */
    double lastMove() {
        return lastMove;
    }

    /** How many more jobs are paused as partial than ten seconds ago. */
    long partialGrowth() {
        return partialCounts.isEmpty()
                ? 0
                : partialCounts.getLast().jobs() - partialCounts.getFirst().jobs();
    }
}
