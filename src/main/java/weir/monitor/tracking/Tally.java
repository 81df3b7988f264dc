package weir.monitor.tracking;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Numbers of jobs by state and attempt. It can also be the difference of two counts, and then holds negative numbers.
 */
public record Tally(Map<CountKey, Long> counts) {
    public static final Tally EMPTY = new Tally(Map.of());

    public Tally {
        counts = Map.copyOf(counts);
    }

    public static Tally of(Collection<JobGroup> groups) {
        Map<CountKey, Long> counts = new HashMap<>();
        groups.forEach(group -> counts.merge(group.key(), group.count(), Long::sum));
        return new Tally(counts);
    }

    public Tally plus(Tally other) {
        return add(other, 1);
    }

    public Tally minus(Tally other) {
        return add(other, -1);
    }

    private Tally add(Tally other, int sign) {
        Map<CountKey, Long> sums = new HashMap<>(counts);
        other.counts.forEach((key, count) -> sums.merge(key, sign * count, Long::sum));
        sums.values().removeIf(sum -> sum == 0);
        return new Tally(sums);
    }

    public long sum() {
        return sum(_ -> true);
    }

    public long sum(Predicate<CountKey> wanted) {
        long sum = 0;
        for (Map.Entry<CountKey, Long> entry : counts.entrySet()) {
            sum += wanted.test(entry.getKey()) ? entry.getValue() : 0;
        }
        return sum;
    }

    /** Of a difference: what the keys that grew have gained, whatever the others lost. */
    long gains(Predicate<CountKey> wanted) {
        return sum(key -> wanted.test(key) && counts.getOrDefault(key, 0L) > 0);
    }
}
