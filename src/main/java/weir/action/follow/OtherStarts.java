package weir.action.follow;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.model.Dimension;
import weir.model.Place;
import weir.model.Reading;
import weir.model.Snapshot;

/**
 * The jobs that workers start in each named queue while an action is followed. A job that waits its turn behind a long
 * backlog is not being ignored, so only starts that should have come after the action's jobs are held against them.
 */
final class OtherStarts {
    /** Longer than libraries take to poll, or to move a job that has fallen due to where workers look. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    /** Fewer could be chance, such as a claim that was under way. */
    private static final int ENOUGH = 3;

    private final Instant actionBegan;

    /** By named queue; empty for a table that has none. */
    private final Map<Optional<String>, Long> started = new HashMap<>();

    private final Map<Optional<String>, Place> places = new HashMap<>();
    private @Nullable Instant first;
    private Instant last;

    OtherStarts(Instant actionBegan) {
        this.actionBegan = actionBegan;
        this.last = actionBegan;
    }

    synchronized void see(Snapshot snapshot) {
        Reading reading = snapshot.reading();
        if (reading == null || snapshot.stale() || !reading.at().isAfter(last)) {
            return;
        }
        places.clear();
        reading.breakdown().by(Dimension.QUEUE).forEach(place -> places.put(Optional.ofNullable(place.name()), place));
        if (!reading.breakdown().places().containsKey(Dimension.QUEUE)) {
            places.put(Optional.empty(), reading.breakdown().whole());
        }
        last = reading.at();
        // The moves of the first reading may be from before the action.
        if (first == null) {
            first = last;
        } else {
            places.forEach((name, place) -> started.merge(name, place.latest().started(), Long::sum));
        }
    }

    /**
     * How many jobs workers have started in those named queues where the followed ones should have gone first.
     *
     * @param waiting the followed jobs, none of which has started, by named queue
     * @param atFront they were put at the front of their lines
     */
    synchronized long outOfTurn(Map<Optional<String>, Integer> waiting, boolean atFront) {
        if (first == null || Duration.between(first, last).compareTo(PATIENCE) < 0) {
            return 0;
        }
        double sinceAction = Duration.between(actionBegan, last).toMillis() / 1000.0;
        long others = 0;
        for (Map.Entry<Optional<String>, Integer> line : waiting.entrySet()) {
            Place place = places.get(line.getKey());
            if (place != null
                    && (atFront || place.newestStarted() < sinceAction || place.backlog() <= line.getValue())) {
                others += started.getOrDefault(line.getKey(), 0L);
            }
        }
        return others < ENOUGH ? 0 : others;
    }
}
