package weir.capacity;

import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the record of a period shows, before any question is asked of it.
 *
 * @param from epoch milliseconds, like {@code to}
 * @param bursts the largest, newest first, of the {@code burstsFound}
 * @param service null without a backlog to measure it by
 * @param workersNamed how many workers left their names on the latest backlog; null if the table does not tell
 * @param notes sentences on what is missing from the record
 */
public record Review(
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

    /** As long as history is kept. */
    public static final Duration LONGEST = Duration.ofDays(400);

    public Review with(@Nullable Integer workers, List<String> newNotes) {
        return new Review(queue, from, to, zone, trace, bursts, burstsFound, heatMap, service, workers, newNotes);
    }
}
