package weir.ui.breakdown;

import java.time.Duration;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import weir.model.Dimension;
import weir.model.Reading;
import weir.model.Snapshot;

/** Each place's backlog over the last quarter of an hour. It is kept from the start, whether or not the screen is open. */
public final class BacklogTrails {
    static final Duration SPAN = Duration.ofMinutes(15);
    static final long STEP_MILLIS = 10_000;
    private static final int MAX_PLACES = 200;

    /** @param others the backlog of a place that is not listed: zero, or NaN if the list was cut short */
    private record Backlogs(Map<@Nullable String, Float> byName, float others) {}

    private final TreeMap<Long, Map<Dimension, Backlogs>> steps = new TreeMap<>();

    public void take(Snapshot snapshot) {
        Reading reading = snapshot.reading();
        long step = snapshot.at().toEpochMilli() / STEP_MILLIS;
        if (reading == null || reading.backlog() == null || snapshot.stale() || steps.containsKey(step)) {
            return;
        }
        Map<Dimension, Backlogs> now = new EnumMap<>(Dimension.class);
        reading.breakdown().places().forEach((dimension, places) -> {
            Map<@Nullable String, Float> byName = new HashMap<>();
            places.stream()
                    .limit(MAX_PLACES)
                    .takeWhile(place -> place.backlog() > 0)
                    .forEach(place -> byName.put(place.name(), (float) place.backlog()));
            now.put(dimension, new Backlogs(byName, byName.size() < MAX_PLACES ? 0 : Float.NaN));
        });
        steps.tailMap(step).clear();
        steps.headMap(step - SPAN.toMillis() / STEP_MILLIS).clear();
        steps.put(step, now);
    }

    /** A value for each step on record, oldest first, and NaN for each that is missing between them. */
    float[] of(Dimension dimension, @Nullable String name) {
        float[] trail = new float[steps.isEmpty() ? 0 : (int) (steps.lastKey() - steps.firstKey()) + 1];
        Arrays.fill(trail, Float.NaN);
        steps.forEach((step, all) -> {
            Backlogs backlogs = all.get(dimension);
            if (backlogs != null) {
                trail[(int) (step - steps.firstKey())] = backlogs.byName().getOrDefault(name, backlogs.others());
            }
        });
        return trail;
    }
}
