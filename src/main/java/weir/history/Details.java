package weir.history;

import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.model.Dimension;
import weir.model.Finding;

/**
 * Where the jobs of a stretch of time were, how they failed, and what Weir found. Only watching can tell these, and a
 * later retry or purge does not change them.
 *
 * @param seconds how much of the stretch was watched
 * @param exact every job was followed, and every move was read from rows
 * @param showsFailures the table can show that an attempt failed
 * @param unplaced jobs that came and went unseen, and so are in no place
 * @param findings in the order in which they were first shown
 * @param longestWaits the longest first
 */
public record Details(
        double seconds,
        boolean exact,
        boolean showsFailures,
        long unplaced,
        Tally whole,
        Map<Dimension, PlaceTallies> places,
        List<ShownFinding> findings,
        List<LongWait> longestWaits) {
    public static final Details NONE = new Details(0, true, true, 0, Tally.NOTHING, Map.of(), List.of(), List.of());

    /** A finding as it first read at its worst severity, and when it was first and last shown. */
    public record ShownFinding(Finding finding, Instant first, Instant last) {
        private ShownFinding plus(ShownFinding other) {
            ShownFinding earlier = other.first.isBefore(first) ? other : this;
            int worse = finding.severity().compareTo(other.finding.severity());
            return new ShownFinding(
                    worse == 0 ? earlier.finding : worse > 0 ? finding : other.finding,
                    earlier.first,
                    last.isAfter(other.last) ? last : other.last);
        }
    }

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
        Map<String, ShownFinding> shown = new LinkedHashMap<>();
        Stream.concat(findings.stream(), other.findings.stream())
                .sorted(Comparator.comparing(ShownFinding::first))
                .forEach(each -> shown.merge(
                        each.finding.key() + " " + each.finding.since().getEpochSecond(), each, ShownFinding::plus));
        return new Details(
                seconds + other.seconds,
                exact && other.exact,
                showsFailures && other.showsFailures,
                unplaced + other.unplaced,
                whole.plus(other.whole),
                both,
                List.copyOf(shown.values()),
                Stream.concat(longestWaits.stream(), other.longestWaits.stream())
                        .sorted(LongWait.LONGEST_FIRST)
                        .toList());
    }

    /** Keeps that many places of each dimension, findings and errors, and fewer long waits and errors of a place. */
    public Details keeping(int most) {
        List<Finding> worst = findings.stream()
                .map(ShownFinding::finding)
                .sorted(Finding.WORST_FIRST)
                .limit(most)
                .toList();
        Map<Dimension, PlaceTallies> kept = new EnumMap<>(Dimension.class);
        places.forEach((dimension, all) -> {
            Set<String> named = new HashSet<>();
            worst.stream()
                    .filter(finding -> finding.place().containsKey(dimension))
                    .forEach(finding -> named.add(finding.place().get(dimension)));
            kept.put(dimension, all.keeping(most, Math.ceilDiv(most, 8), named));
        });
        return new Details(
                seconds,
                exact,
                showsFailures,
                unplaced,
                whole.keepingErrors(most),
                kept,
                findings.stream().filter(each -> worst.contains(each.finding)).toList(),
                longestWaits.stream().limit(Math.ceilDiv(most, 4)).toList());
    }
}
