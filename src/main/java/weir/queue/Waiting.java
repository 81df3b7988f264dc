package weir.queue;

import java.util.Comparator;
import java.util.List;

/** Some jobs or outbox rows that have waited since the same time, in epoch seconds. */
public record Waiting(double since, long count) {
    public static Ages ages(List<Waiting> all, double now) {
        List<Waiting> newestFirst = all.stream()
                .sorted(Comparator.comparingDouble(Waiting::since).reversed())
                .toList();
        long total = all.stream().mapToLong(Waiting::count).sum();
        return total == 0
                ? Ages.NONE
                : new Ages(
                        age(newestFirst, total, now),
                        age(newestFirst, Math.ceilDiv(total * 99, 100), now),
                        age(newestFirst, Math.ceilDiv(total * 95, 100), now),
                        age(newestFirst, Math.ceilDiv(total, 2), now));
    }

    private static double age(List<Waiting> newestFirst, long rank, double now) {
        long passed = 0;
        int index = 0;
        while ((passed += newestFirst.get(index).count()) < rank) {
            index++;
        }
        return Math.max(0, now - newestFirst.get(index).since());
    }
}
