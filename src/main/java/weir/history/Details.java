package weir.history;

import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.model.Dimension;

/**
 * Where the jobs of a stretch of time were, how long they took and how they failed. Only watching can tell these, and a
 * later retry or purge does not change them.
 *
 * @param seconds how much of the stretch was watched
 * @param exact every job was followed, and every move was read from rows
 * @param showsFailures the table can show that an attempt failed
 * @param unplaced jobs that came and went unseen, and so are in no place
 *
 * @param longestWaits the longest first
 */
public record Details(
        double seconds,
        boolean exact,
        boolean showsFailures,
        long unplaced,
        Tally whole,
        Map<Dimension, PlaceTallies> places,

        List<LongWait> longestWaits) {
    public static final Details NONE = new Details(0, true, true, 0, Tally.NOTHING, Map.of(), List.of());

    /** A job that waited that many seconds for its first attempt, which was seen at that time. */
    public record LongWait(String job, @Nullable String tenant, double seconds, Instant started) {
        static final Comparator<LongWait> LONGEST_FIRST =
                Comparator.comparingDouble(LongWait::seconds).reversed();
    }

    public PlaceTallies by(Dimension dimension) {
        return places.getOrDefault(dimension, PlaceTallies.UNKNOWN);
    }

    /** This and another stretch, which it must not overlap. */
    public Details plus(Details other) {
        if (seconds == 0 || other.seconds == 0) {
            return seconds == 0 ? other : this;
        }
        Map<Dimension, PlaceTallies> both = new EnumMap<>(Dimension.class);
        Stream.concat(places.keySet().stream(), other.places.keySet().stream())
                .distinct()
                .forEach(dimension -> both.put(dimension, by(dimension).plus(other.by(dimension))));
        return new Details(
                seconds + other.seconds,
                exact && other.exact,
                showsFailures && other.showsFailures,
                unplaced + other.unplaced,
                whole.plus(other.whole),
                both,
                Stream.concat(longestWaits.stream(), other.longestWaits.stream())
                        .sorted(LongWait.LONGEST_FIRST)
                        .toList());
    }

    /** Keeps that many places of each dimension and that many errors, and fewer long waits and errors of a place. */
    public Details keeping(int most) {
        Map<Dimension, PlaceTallies> kept = new EnumMap<>(Dimension.class);
        places.forEach((dimension, all) -> kept.put(dimension, all.keeping(most, Math.ceilDiv(most, 8))));
        return new Details(
                seconds,
                exact,
                showsFailures,
                unplaced,
                whole.keepingErrors(most),
                kept,
                longestWaits.stream().limit(Math.ceilDiv(most, 4)).toList());
    }
}
