package weir.capacity;

import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a period of history shows: its bursts, arrival pattern and service rate. {@link Sizing} runs what-ifs on it.
 *
 * @param from epoch milliseconds, like {@code to}
 * @param trace what was {@code recorded}, without the rows that no worker was dealing with
 * @param bursts the largest, newest first, of the {@code burstsFound}
 * @param service null without a backlog to measure it by
 * @param workersNamed the distinct worker names on the latest backlog's jobs; null if the table does not tell
 * @param namedQueues those whose jobs it takes together; empty if it is of one, or the table has none
 * @param notes sentences on what is missing from the record
 */
public record CapacityReview(
        String queue,
        long from,
        long to,
        ZoneId zone,
        Trace recorded,
        Trace trace,
        List<Burst> bursts,
        int burstsFound,
        HeatMap heatMap,
        @Nullable ServiceRate service,
        @Nullable Integer workersNamed,
        List<String> namedQueues,
        List<String> notes) {

    /** The time for which history is kept. */
    public static final Duration MAX_PERIOD = Duration.ofDays(400);

    /** History is written with a delay, so this much may be missing at its end. */
    private static final long UNWRITTEN_MILLIS = 20_000;

    /** Whether the record runs through the period without a gap, which leaves nothing to reconstruct. */
    public boolean isWhole() {
        List<TraceStep> all = trace.steps();
        return !all.isEmpty()
                && all.getFirst().from() - from
                        <= all.getFirst().to() - all.getFirst().from()
                && to - all.getLast().to() <= UNWRITTEN_MILLIS
                && IntStream.range(1, all.size()).allMatch(trace::continuesAt);
    }

    public CapacityReview with(@Nullable Integer workers, List<String> queues, List<String> newNotes) {
        return new CapacityReview(
                queue,
                from,
                to,
                zone,
                recorded,
                trace,
                bursts,
                burstsFound,
                heatMap,
                service,
                workers,
                queues,
                newNotes);
    }

    /** With the service rate of an earlier review, to which a stated number of workers belongs. */
    public CapacityReview measuredAs(ServiceRate earlier) {
        return new CapacityReview(
                queue,
                from,
                to,
                zone,
                recorded,
                trace,
                bursts,
                burstsFound,
                heatMap,
                earlier,
                null,
                namedQueues,
                notes);
    }

    /** The oldest wait where the period ends; NaN if that is not on record. */
    public double closingWait() {
        return trace.isEmpty() || to - trace.steps().getLast().to() > UNWRITTEN_MILLIS
                ? Double.NaN
                : trace.steps().getLast().oldestWait();
    }

    /** The most jobs that waited unclaimed while newer ones were served. */
    public long passedOver() {
        double most = 0;
        int index = 0;
        for (TraceStep step : trace.steps()) {
            // Of a step that was split at a surge, the last part has its backlog.
            if (step.to() == recorded.steps().get(index).to()) {
                double removed = recorded.steps().get(index++).backlog() - step.backlog();
                most = removed > most ? removed : most;
            }
        }
        return Math.round(most);
    }

    /** The listed burst that was under way at that time, in epoch milliseconds. */
    public @Nullable Burst burstAt(long millis) {
        return bursts.stream()
                .filter(burst -> burst.from() <= millis && millis < burst.to())
                .findFirst()
                .orElse(null);
    }
}
