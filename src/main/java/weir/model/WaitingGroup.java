package weir.model;

import java.util.Comparator;
import java.util.List;

/** Some jobs or outbox rows that have waited since the same time, in epoch seconds. */
public record WaitingGroup(double since, long count) {
    /** The oldest wait and the percentiles, over all jobs in the groups. */
    public static WaitTimes ages(List<WaitingGroup> all, double now) {
        List<WaitingGroup> newestFirst = all.stream()
                .sorted(Comparator.comparingDouble(WaitingGroup::since).reversed())
                .toList();
        long total = all.stream().mapToLong(WaitingGroup::count).sum();
        return total == 0
                ? WaitTimes.NONE
                : new WaitTimes(
                        age(newestFirst, total, now),
                        age(newestFirst, Math.ceilDiv(total * 99, 100), now),
                        age(newestFirst, Math.ceilDiv(total * 95, 100), now),
                        age(newestFirst, Math.ceilDiv(total, 2), now));
    }

    private static double age(List<WaitingGroup> newestFirst, long rank, double now) {
        long passed = 0;
        int index = 0;
        while ((passed += newestFirst.get(index).count()) < rank) {
            index++;
        }
        return Math.max(0, now - newestFirst.get(index).since());
    }
}
