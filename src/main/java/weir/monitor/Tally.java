package weir.monitor;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/** Numbers of jobs by cell. */
record Tally(Map<Cell, Long> counts) {
    static final Tally EMPTY = new Tally(Map.of());

    Tally {
        counts = Map.copyOf(counts);
    }

    static Tally of(Collection<JobGroup> groups) {
        Map<Cell, Long> counts = new HashMap<>();
        groups.forEach(group -> counts.merge(group.cell(), group.count(), Long::sum));
        return new Tally(counts);
    }

    Tally plus(Tally other) {
        return add(other, 1);
    }

    Tally minus(Tally other) {
        return add(other, -1);
    }

    private Tally add(Tally other, int sign) {
        Map<Cell, Long> sums = new HashMap<>(counts);
        other.counts.forEach((cell, count) -> sums.merge(cell, sign * count, Long::sum));
        sums.values().removeIf(sum -> sum == 0);
        return new Tally(sums);
    }

    long sum() {
        return sum(_ -> true);
    }

    long sum(Predicate<Cell> wanted) {
        long sum = 0;
        for (Map.Entry<Cell, Long> entry : counts.entrySet()) {
            sum += wanted.test(entry.getKey()) ? entry.getValue() : 0;
        }
        return sum;
    }

    /** Of a difference: what the cells that grew have gained, whatever the others lost. */
    long gains(Predicate<Cell> wanted) {
        return sum(cell -> wanted.test(cell) && counts.getOrDefault(cell, 0L) > 0);
    }
}
