package weir.monitor.totals;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import weir.monitor.tracking.EnqueueSpan;
import weir.monitor.tracking.JobGroup;
import weir.monitor.tracking.Tally;

/**
 * Counts of all jobs by slice of enqueue time. The slices adjoin, from as far back as the initial count has come to the
 * end of time. They are narrow where jobs are moving and wide where all have finished, so that a recount reads few
 * rows.
 */
final class SliceCounts {
    private static final long FINISHED_SLICE_ROWS = 2_000;
    /** Beyond this many, slices grow instead, so that memory stays level however long the watch. */
    private static final long MAX_SLICES = 5_000;

    private final NavigableMap<Long, Slice> slices = new TreeMap<>();
    /** The slices that are known to have changed since they were counted, with the poll that last saw them change. */
    private final Map<Long, Long> changedAt = new HashMap<>();

    private Tally total = Tally.EMPTY;

    /** Everything enqueued before this second is still uncounted. */
    long countedFrom() {
        return slices.isEmpty() ? EnqueueSpan.END : slices.firstKey();
    }

    boolean isComplete() {
        return countedFrom() == EnqueueSpan.BEGINNING;
    }

    Tally total() {
        return total;
    }

    Collection<Slice> slices() {
        return slices.values();
    }

    Collection<Slice> overlapping(EnqueueSpan span) {
        return slices.subMap(Objects.requireNonNullElse(slices.floorKey(span.from()), span.from()), span.to())
                .values();
    }

    /** The span, stretched to the edges of the slices that it touches. */
    EnqueueSpan widen(EnqueueSpan span) {
        Long from = slices.floorKey(span.from());
        Long to = span.to() <= countedFrom() ? Long.valueOf(span.to()) : slices.ceilingKey(span.to());
        return new EnqueueSpan(from == null ? span.from() : from, to == null ? EnqueueSpan.END : to);
    }

    void markChanged(EnqueueSpan span, long poll) {
        overlapping(span).forEach(slice -> changedAt.put(slice.span().from(), poll));
    }

    boolean hasChanges() {
        return !changedAt.isEmpty();
    }

    /** The slices to recount: those that changed last come first, and of those the oldest, where workers claim. */
    List<Slice> changed() {
        return changedAt.entrySet().stream()
                .sorted(Map.Entry.<Long, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .map(entry -> Objects.requireNonNull(slices.get(entry.getKey())))
                .toList();
    }

    /** Records a new count of one slice, or of the span just before {@link #countedFrom}, cut into slices that wide. */
    void put(EnqueueSpan span, long bucketSeconds, List<JobGroup> groups, long poll, double now) {
        Slice old = slices.remove(span.from());
        changedAt.remove(span.from());
        NavigableMap<Long, List<JobGroup>> buckets = new TreeMap<>();
        buckets.put(span.from(), new ArrayList<>());
        for (JobGroup group : groups) {
            long start = Math.floorDiv(group.second(), bucketSeconds) * bucketSeconds;
            buckets.computeIfAbsent(Math.max(span.from(), start), _ -> new ArrayList<>())
                    .add(group);
            if (span.to() == EnqueueSpan.END) {
                // The last slice stays empty, so that recounting the newest rows never reads older ones.
                buckets.putIfAbsent(start + bucketSeconds, new ArrayList<>());
            }
        }
        buckets.forEach((start, members) -> {
            EnqueueSpan part = new EnqueueSpan(start, Objects.requireNonNullElse(buckets.higherKey(start), span.to()));
            slices.put(start, new Slice(part, Tally.of(members), poll, now));
        });
        total = total.plus(Tally.of(groups)).minus(old == null ? Tally.EMPTY : old.tally());
    }

    /** Cuts the empty last slice up to a second, so that the time of an outage can be counted in bounded steps. */
    void cutLastSlice(long until, long width) {
        Slice last = slices.lastEntry().getValue();
        long start = last.span().from();
        for (long cut = Math.max(start + width, until - MAX_SLICES * width); cut < until; start = cut, cut += width) {
            slices.put(start, new Slice(new EnqueueSpan(start, cut), Tally.EMPTY, last.poll(), last.countedAt()));
        }
        slices.put(
                start, new Slice(new EnqueueSpan(start, EnqueueSpan.END), Tally.EMPTY, last.poll(), last.countedAt()));
    }

    /**
     * Joins small neighbours before that second. Those with jobs about to move are joined only while they stay tiny.
     */
    void compact(long before, long movingSliceRows) {
        long finishedRowCount = Math.max(FINISHED_SLICE_ROWS, 2 * total.sum() / MAX_SLICES);
        Slice previous = null;
        for (Slice slice : List.copyOf(slices.headMap(before).values())) {
            if (previous != null && canJoin(previous, slice, before, finishedRowCount, movingSliceRows)) {
                previous = previous.join(slice);
                slices.remove(slice.span().from());
                slices.put(previous.span().from(), previous);
            } else {
                previous = slice;
            }
        }
    }

    long finishedSliceRows() {
        return Math.max(FINISHED_SLICE_ROWS, total.sum() / MAX_SLICES);
    }

    private boolean canJoin(Slice first, Slice second, long before, long finishedRowCount, long movingRows) {
        long rows = first.rows() + second.rows();
        return rows <= finishedRowCount
                && first.span().isBounded()
                && second.span().to() <= before
                && !changedAt.containsKey(first.span().from())
                && !changedAt.containsKey(second.span().from())
                && (rows <= movingRows
                        || first.tally()
                                        .plus(second.tally())
                                        .sum(key -> key.state().isUnfinished())
                                == 0);
    }
}
