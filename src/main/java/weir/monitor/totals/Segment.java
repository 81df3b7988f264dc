package weir.monitor.totals;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.monitor.tracking.CountKey;
import weir.monitor.tracking.JobQueries.Group;
import weir.monitor.tracking.Partition;
import weir.monitor.tracking.TransactionSnapshot;

/** A run of a partition's blocks, with the count of its rows that are not followed. Such a row moves only when it is written. */
public final class Segment {
    final long partition;
    final Partition.Blocks blocks;
    /** What its count saw; null until it has been counted. */
    @Nullable
    TransactionSnapshot snapshot;
    /** The poll that counted it. */
    long poll;
    /** The count may be wrong, so it comes first. */
    boolean stale;
    /** The earliest enqueue time of its rows, and the latest time at which one was written. */
    double oldest = Double.POSITIVE_INFINITY;

    double newest = Double.NEGATIVE_INFINITY;

    // Arrays, since a table with thousands of named queues has most of them in each segment.
    private CountKey[] keys = {};
    private int[] rows = {};
    private final Map<CountKey, Long> sinceCounted = new HashMap<>();

    Segment(long partition, Partition.Blocks blocks) {
        this.partition = partition;
        this.blocks = blocks;
    }

    public long partition() {
        return partition;
    }

    public boolean isCounted() {
        return snapshot != null;
    }

    public Partition.Blocks blocks() {
        return blocks;
    }

    void add(CountKey key, long change) {
        sinceCounted.merge(key, change, Long::sum);
    }

    /** Takes a new count, and returns how it differs from the last. */
    Map<CountKey, Long> replace(List<Group> groups) {
        Map<CountKey, Long> difference = new HashMap<>();
        sinceCounted.forEach((key, change) -> difference.put(key, -change));
        for (int i = 0; i < keys.length; i++) {
            difference.merge(keys[i], (long) -rows[i], Long::sum);
        }
        List<Group> counted =
                groups.stream().filter(group -> group.others() > 0).toList();
        sinceCounted.clear();
        keys = counted.stream().map(Group::key).toArray(CountKey[]::new);
        rows = counted.stream().mapToInt(Group::others).toArray();
        oldest = counted.stream()
                .mapToDouble(Group::oldest)
                .filter(time -> !Double.isNaN(time))
                .min()
                .orElse(Double.POSITIVE_INFINITY);
        newest = groups.stream()
                .mapToDouble(Group::newest)
                .filter(Double::isFinite)
                .reduce(newest, Math::max);
        counted.forEach(group -> difference.merge(group.key(), (long) group.others(), Long::sum));
        difference.values().removeIf(change -> change == 0);
        return difference;
    }
}
