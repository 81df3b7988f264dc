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
 * @param bursts the largest, newest first, of the {@code burstsFound}
 * @param service null without a backlog to measure it by
 * @param workersNamed the distinct worker names on the latest backlog's jobs; null if the table does not tell
 * @param notes sentences on what is missing from the record
 */
public record CapacityReview(
        String queue,
        long from,
        long to,
        ZoneId zone,
        Trace trace,
        List<Burst> bursts,
        int burstsFound,
        HeatMap heatMap,
        @Nullable ServiceRate service,
        @Nullable Integer workersNamed,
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

    public CapacityReview with(@Nullable Integer workers, List<String> newNotes) {
        return new CapacityReview(
                queue, from, to, zone, trace, bursts, burstsFound, heatMap, service, workers, newNotes);
    }

    /** The listed burst that was under way at that time, in epoch milliseconds. */
    public @Nullable Burst burstAt(long millis) {
        return bursts.stream()
                .filter(burst -> burst.from() <= millis && millis < burst.to())
                .findFirst()
                .orElse(null);
    }
}
