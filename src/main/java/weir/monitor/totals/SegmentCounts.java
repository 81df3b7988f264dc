package weir.monitor.totals;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import weir.monitor.tracking.CountKey;
import weir.monitor.tracking.JobQueries.Group;
import weir.monitor.tracking.JobVersion;
import weir.monitor.tracking.Partition;
import weir.monitor.tracking.ServerProbe;
import weir.monitor.tracking.TransactionSnapshot;

/**
 * The rows that are not followed, which are nearly all the done ones, counted by where they lie on disk. Each segment is
 * counted once, and then kept current from the jobs that are seen to finish in it.
 */
public final class SegmentCounts {
    /** A larger table gets longer segments, so that memory stays level. */
    private static final int USUAL_SEGMENTS = 1_000;

    private final Map<Long, List<Segment>> byPartition = new HashMap<>();
    private final Map<CountKey, Long> total = new HashMap<>();
    private final TransactionSnapshot first;
    private final long length;
    private final int toCountAtFirst;
    private int uncounted;

    /** No segment is shorter than {@code minBlocks}. */
    public SegmentCounts(ServerProbe probe, long minBlocks) {
        first = probe.visibility();
        int tables = probe.partitions().values().iterator().next().tables();
        length = Math.max(1, Math.max(minBlocks, probe.blocks() / USUAL_SEGMENTS) / tables);
        grow(probe);
        segments().forEach(segment -> segment.snapshot = null);
        toCountAtFirst = (int) segments().count();
        uncounted = toCountAtFirst;
    }

    /** Adds segments for the blocks that are new, which had no rows at the first poll. */
    public void grow(ServerProbe probe) {
        for (Partition partition : probe.partitions().values()) {
            List<Segment> segments = byPartition.computeIfAbsent(partition.oid(), _ -> new ArrayList<>());
            for (long from = segments.size() * length; from == 0 || from < partition.blocks(); from += length) {
                segments.add(new Segment(partition.oid(), new Partition.Blocks(from, from + length)));
                segments.getLast().snapshot = first;
            }
        }
    }

    Stream<Segment> segments() {
        return byPartition.values().stream().flatMap(List::stream);
    }

    private Segment of(JobVersion row) {
        List<Segment> segments = Objects.requireNonNull(byPartition.getOrDefault(row.relation(), byPartition.get(0L)));
        return segments.get((int) (row.block() / length));
    }

    /** The next to be counted for the first time. Unless {@code fromStart}, the ends of the partitions come first, since most work is there. */
    public List<Segment> uncounted(int most, boolean fromStart) {
        return segments()
                .filter(segment -> segment.snapshot == null)
                .sorted(Comparator.comparingLong(segment ->
                        fromStart ? segment.blocks.from() : lastStart(segment.partition) - segment.blocks.from()))
                .limit(most)
                .toList();
    }

    private long lastStart(long partition) {
        return Objects.requireNonNull(byPartition.get(partition))
                .getLast()
                .blocks
                .from();
    }

    public boolean isComplete() {
        return uncounted == 0;
    }

    public double progress() {
        return 1 - (double) uncounted / toCountAtFirst;
    }

    public Map<CountKey, Long> total() {
        return total;
    }

    /** Whether a row was certainly written after Weir last read its blocks, or after the watch began. */
    public boolean isNewerThanItsCount(JobVersion row) {
        return Objects.requireNonNullElse(of(row).snapshot, first).hides(row.writer());
    }

    public boolean hasCounted(JobVersion row) {
        return of(row).isCounted();
    }

    /** Counts a row that was found written, unless the count of its segment already saw it. */
    public void add(JobVersion row, CountKey key, double now) {
        Segment segment = of(row);
        segment.newest = now;
        if (segment.snapshot != null && segment.snapshot.hides(row.writer())) {
            change(segment, key, 1);
        } else if (segment.snapshot != null && row.writer() >= segment.snapshot.oldestOpen()) {
            // It may come from a savepoint of a transaction that was still open.
            segment.stale = true;
        }
    }

    /** Counts a row that was followed until now, and so is in no count. */
    public void addUnfollowed(JobVersion row, CountKey key) {
        if (of(row).snapshot != null) {
            change(of(row), key, 1);
        }
    }

    /** Takes out a counted row that has been written again, unless a later count has missed it already. */
    public void remove(JobVersion old, CountKey key, JobVersion successor) {
        Segment segment = of(old);
        if (segment.snapshot != null && segment.snapshot.hides(successor.writer())) {
            change(segment, key, -1);
            // With another enqueue time it may be a new job under the key of one that was purged.
            segment.stale |= Double.compare(old.enqueued(), successor.enqueued()) != 0;
        } else if (segment.snapshot != null && successor.writer() >= segment.snapshot.oldestOpen()) {
            segment.stale = true;
        }
    }

    /** Has a row's segment counted again. */
    public void doubt(JobVersion row) {
        of(row).stale = of(row).snapshot != null;
    }

    private void change(Segment segment, CountKey key, long rows) {
        segment.add(key, rows);
        total.merge(key, rows, (had, more) -> had + more == 0 ? null : had + more);
    }

    /** Takes a segment's new count, and returns what it found that Weir did not know: nothing for its first. */
    public Map<CountKey, Long> replace(Segment segment, List<Group> groups, ServerProbe probe, long poll) {
        Map<CountKey, Long> difference = segment.replace(groups);
        difference.forEach((key, rows) -> total.merge(key, rows, (had, more) -> had + more == 0 ? null : had + more));
        boolean expected = segment.snapshot == null || segment.stale;
        uncounted -= segment.snapshot == null ? 1 : 0;
        segment.snapshot = probe.visibility();
        segment.poll = poll;
        segment.stale = false;
        return expected ? Map.of() : difference;
    }

    /** The waiting jobs that are counted here, since there was no room to follow them. */
    public long unfinished() {
        return total.entrySet().stream()
                .filter(rows -> rows.getKey().state().isUnfinished())
                .mapToLong(Map.Entry::getValue)
                .sum();
    }

    public List<Segment> all() {
        return segments().toList();
    }

    public boolean hasStale() {
        return segments().anyMatch(segment -> segment.stale);
    }

    /** Every segment has been counted in this poll or a later one. */
    public long countedSince() {
        return segments().mapToLong(segment -> segment.poll).min().orElseThrow();
    }
}
