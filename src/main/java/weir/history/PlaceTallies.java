package weir.history;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The tallies of one dimension's places, such as tenants. The map must not be changed.
 *
 * @param byName under null, the jobs that have no name
 * @param cut some places were left out, so one that is not listed is unknown. Otherwise it had no jobs
 */
public record PlaceTallies(Map<@Nullable String, Tally> byName, boolean cut) {
    /** For a time in which the dimension was not read. */
    static final PlaceTallies UNKNOWN = new PlaceTallies(new HashMap<>(), true);

    /** A place is large by its share of each of these, so that a small one that fails or waits long is kept too. */
    private static final List<ToDoubleFunction<Tally>> SIZES = List.of(
            Tally::waited,
            tally -> tally.peaks().oldestWait(),
            tally -> (double) (tally.moves().arrived() + tally.moves().attemptsEnded()),
            tally -> (double) tally.moves().attemptsFailed());

    /** Null if it is unknown. */
    public @Nullable Tally of(@Nullable String name) {
        return byName.containsKey(name) || cut ? byName.get(name) : Tally.NOTHING;
    }

    PlaceTallies plus(PlaceTallies other) {
        Map<@Nullable String, Tally> sum = new HashMap<>();
        byName.forEach((name, ours) -> {
            Tally theirs = other.byName.get(name);
            sum.put(name, theirs != null ? ours.plus(theirs) : other.cut ? ours.asPartial() : ours);
        });
        other.byName.forEach((name, theirs) -> sum.putIfAbsent(name, cut ? theirs.asPartial() : theirs));
        return new PlaceTallies(sum, cut || other.cut);
    }

    /** Keeps that many places, first the troubled and then the largest, and that many errors of each. */
    PlaceTallies keeping(int most, int errors) {
        double[] totals = SIZES.stream()
                .mapToDouble(size -> byName.values().stream().mapToDouble(size).sum())
                .toArray();
        record Ranked(@Nullable String name, Tally tally, double weight) {}
        Map<@Nullable String, Tally> kept = new HashMap<>();
        byName.entrySet().stream()
                .map(place -> new Ranked(
                        place.getKey(),
                        place.getValue(),
                        weight(place.getValue(), totals) + (place.getValue().troubled() ? totals.length : 0)))
                .sorted(Comparator.comparingDouble(Ranked::weight).reversed())
                .limit(most)
                .forEach(place -> kept.put(place.name(), place.tally().keepingErrors(errors)));
        return new PlaceTallies(kept, cut || kept.size() < byName.size());
    }

    private static double weight(Tally tally, double[] totals) {
        double weight = 0;
        for (int index = 0; index < totals.length; index++) {
            weight += totals[index] == 0 ? 0 : SIZES.get(index).applyAsDouble(tally) / totals[index];
        }
        return weight;
    }
}
