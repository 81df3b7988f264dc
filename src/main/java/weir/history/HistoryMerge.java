package weir.history;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.history.HistoryTables.Mark;
import weir.model.Dimension;

/**
 * Copies into a history what another has recorded of the same queue in a range. Where both have a bucket, the better
 * informed one is kept, so nothing is counted twice, and doing it again changes nothing.
 */
record HistoryMerge(HistoryTables ours, HistoryTables theirs, long from, long to) {
    private static final long HOUR = Resolution.HOUR.seconds();
    private static final long DAY = Duration.ofDays(1).toSeconds();
    /** Less than this part of a second is rounding. Without it, two whole records of a time would be interleaved. */
    private static final double SLIGHT = 0.01;

    /** A transaction for each day, and for each hour where there are still seconds. */
    static void copy(History source, History target, DoubleConsumer progress) {
        List<Long> hours = source.reading(tables -> tables.recordedHours(0));
        long copiedUntil = 0;
        for (int i = 0; i < hours.size(); i++) {
            long from = hours.get(i);
            if (from >= copiedUntil) {
                long to = from + (hours.getLast() - from > 2 * DAY ? DAY : HOUR);
                target.write(ours -> source.reading(theirs -> new HistoryMerge(ours, theirs, from, to).copyHours()));
                copiedUntil = to;
                progress.accept((double) i / hours.size());
            }
        }
        progress.accept(1);
    }

    /** Each history reconstructs the time that the other one watched, and what was watched is worth more. */
    private static boolean isBetterInformed(HistoryBucket bucket, @Nullable HistoryBucket than) {
        if (than == null) {
            return true;
        }
        boolean watched = bucket.origins().contains(HistoryOrigin.WATCHED);
        return watched == than.origins().contains(HistoryOrigin.WATCHED)
                ? worth(bucket) > worth(than) + SLIGHT
                : watched;
    }

    private static double worth(HistoryBucket bucket) {
        return bucket.covered() * (bucket.origins().equals(Set.of(HistoryOrigin.WATCHED)) ? 2 : 1);
    }

    private static List<HistoryBucket> improving(List<HistoryBucket> kept, List<HistoryBucket> others) {
        Map<Long, HistoryBucket> byStart = new HashMap<>();
        kept.forEach(bucket -> byStart.put(bucket.startSecond(), bucket));
        return others.stream()
                .filter(bucket -> isBetterInformed(bucket, byStart.get(bucket.startSecond())))
                .toList();
    }

    /** The buckets that a merge of the others into those would leave, oldest first. */
    static List<HistoryBucket> bestOf(List<HistoryBucket> kept, List<HistoryBucket> others) {
        Map<Long, HistoryBucket> best = new TreeMap<>();
        Stream.concat(kept.stream(), improving(kept, others).stream())
                .forEach(bucket -> best.put(bucket.startSecond(), bucket));
        return List.copyOf(best.values());
    }

    /** All that a range of whole hours holds. */
    boolean copyHours() {
        Resolution finer = null;
        for (Resolution resolution : Resolution.values()) {
            copyBuckets(resolution);
            // While both still have the parts, a roll-up of the merged parts beats either one's own.
            if (finer != null && wholeFrom(finer.kept()) < to) {
                ours.rollUp(finer, resolution, wholeFrom(finer.kept()), to);
            }
            finer = resolution;
        }
        copyShares();
        copyFindings();
        return true;
    }

    /** The seconds and findings of a recent range, which may begin and end anywhere. */
    void copySeconds() {
        if (copyBuckets(Resolution.SECOND)) {
            ours.rollUpFrom(Resolution.SECOND, from, to);
        }
        copyFindings();
    }

    /** Returns whether any was better. */
    private boolean copyBuckets(Resolution resolution) {
        List<HistoryBucket> offered = theirs.buckets(resolution, from, to);
        List<HistoryBucket> better =
                offered.isEmpty() ? offered : improving(ours.buckets(resolution, from, to), offered);
        ours.put(resolution, better);
        return !better.isEmpty();
    }

    private void copyFindings() {
        // A finding is written a moment after the seconds in which it held, or a moment before.
        ours.findings().add(theirs.findings().between(from - RecordedFinding.BRIDGED_SECONDS, to + 1));
    }

    /** The range must be of whole hours. */
    void copyShares() {
        ours.details().copyFrom(theirs.details(), from, to);
        for (Dimension dimension : Dimension.values()) {
            if (!theirs.shares(dimension, Resolution.HOUR, from, to).isEmpty()) {
                copyShares(dimension);
            }
        }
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
        Map<Long, DimensionShares> fuller = theirs.shares(dimension, resolution, from, to);
        fuller.replaceAll((start, shares) -> merged.getOrDefault(start, shares).fuller(shares));
        fuller.entrySet().removeAll(merged.entrySet());
        ours.putShares(dimension, resolution, fuller);
        merged.putAll(fuller);
        return merged;
    }

    /** The first second of the range from which neither has expired anything that is kept that long. */
    private long wholeFrom(Duration kept) {
        long expiredAt = Math.max(ours.mark(Mark.EXPIRED_AT), theirs.mark(Mark.EXPIRED_AT));
        return Math.max(from, Resolution.HOUR.floor(expiredAt - kept.toSeconds()));
    }
}
