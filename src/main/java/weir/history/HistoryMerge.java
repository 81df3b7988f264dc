package weir.history;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import weir.history.HistoryTables.Mark;
import weir.model.Dimension;

/**
 * Copies into a history what another file has recorded of the same queue. Where both have a bucket, the better informed
 * one is kept, so nothing is counted twice. Each day is a transaction of its own, and doing it again changes nothing.
 */
record HistoryMerge(HistoryTables ours, HistoryTables theirs, long from, long to) {
    private static final long DAY = Duration.ofDays(1).toSeconds();
    /** Each history reconstructs the time that the other one watched, and what was watched is worth more. */
    private static final Comparator<HistoryBucket> BETTER_INFORMED = Comparator.comparing(
                    (HistoryBucket bucket) -> bucket.origins().contains(HistoryOrigin.WATCHED))
            .thenComparingDouble(
                    bucket -> bucket.covered() * (bucket.origins().equals(Set.of(HistoryOrigin.WATCHED)) ? 2 : 1));

    static void copy(History source, History target) {
        for (long day : source.reading(HistoryTables::recordedDays)) {
            target.write(ours ->
                    source.reading(theirs -> new HistoryMerge(ours, theirs, day * DAY, (day + 1) * DAY).copyDay()));
        }
    }

    private boolean copyDay() {
        Resolution finer = null;
        for (Resolution resolution : Resolution.values()) {
            Map<Long, HistoryBucket> kept = new HashMap<>();
            ours.buckets(resolution, from, to).forEach(bucket -> kept.put(bucket.startSecond(), bucket));
            List<HistoryBucket> better = theirs.buckets(resolution, from, to).stream()
                    .filter(bucket -> !kept.containsKey(bucket.startSecond())
                            || BETTER_INFORMED.compare(bucket, kept.get(bucket.startSecond())) > 0)
                    .toList();
            ours.put(resolution, better);
            // While both files still have the parts, a roll-up of the merged parts beats either file's own.
            if (finer != null && wholeFrom(finer.kept()) < to) {
                ours.rollUp(finer, resolution, wholeFrom(finer.kept()), to);
            }
            finer = resolution;
        }
        List.of(Dimension.values()).forEach(this::copyShares);
        return true;
    }

    private void copyShares(Dimension dimension) {
        Map<Long, DimensionShares> minutes = copyShares(dimension, Resolution.MINUTE);
        copyShares(dimension, Resolution.HOUR);
        Map<Long, DimensionShares> hours = new TreeMap<>();
        minutes.forEach((minute, shares) -> {
            if (minute >= wholeFrom(HistoryTables.SHARE_MINUTES_KEPT)) {
                hours.merge(Resolution.HOUR.floor(minute), shares, DimensionShares::plus);
            }
        });
        ours.putShares(dimension, Resolution.HOUR, hours);
    }

    private Map<Long, DimensionShares> copyShares(Dimension dimension, Resolution resolution) {
        Map<Long, DimensionShares> merged = ours.shares(dimension, resolution, from, to);
        theirs.shares(dimension, resolution, from, to)
                .forEach((start, shares) -> merged.merge(start, shares, DimensionShares::fuller));
        ours.putShares(dimension, resolution, merged);
        return merged;
    }

    /** The first second of this day from which neither file has expired anything that is kept that long. */
    private long wholeFrom(Duration kept) {
        long expiredAt = Math.max(ours.mark(Mark.EXPIRED_AT), theirs.mark(Mark.EXPIRED_AT));
        return Math.max(from, Resolution.HOUR.floor(expiredAt - kept.toSeconds()));
    }
}
