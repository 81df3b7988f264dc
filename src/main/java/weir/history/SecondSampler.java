package weir.history;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import weir.history.DimensionShares.Share;
import weir.model.Backlog;
import weir.model.Dimension;
import weir.model.EpochSeconds;
import weir.model.JobState;
import weir.model.Moves;
import weir.model.Reading;
import weir.model.Snapshot;
import weir.model.TenantBacklogs;

/** Turns snapshots into one-second buckets. What moved between two readings is spread evenly over the time between them. */
final class SecondSampler {
    /** A longer pause between readings is a gap: the totals jump by all that happened in it, which gives no true rate. */
    private static final long GAP_MILLIS = 3500;

    private static final long MAX_SPREAD_MILLIS = 120_000;

    record Second(HistoryBucket bucket, Map<Dimension, DimensionShares> shares, Details details) {}

    private final List<HistoryBucket> parts = new ArrayList<>();
    /** The reading up to which the totals have been spread. */
    private @Nullable Reading spreadUntil;

    private Map<Dimension, DimensionShares> shares = Map.of();
    private final DetailsSampler detailsSampler = new DetailsSampler();

    /** Those since the last whole second. */
    private Details details = Details.NONE;

    private long lastMillis;

    /** Returns the seconds that this snapshot completes. */
    List<Second> take(Snapshot snapshot) {
        Details latest = detailsSampler.take(snapshot);
        Reading reading = snapshot.reading();
        Backlog backlog = reading == null ? null : reading.backlog();
        if (reading == null
                || backlog == null
                || snapshot.stale()
                || reading.flow().rates() == null
                || reading.server().isFarBehind()) {
            return end();
        }
        long now = reading.at().toEpochMilli();
        long silence = now - lastMillis;
        lastMillis = now;
        Reading before = spreadUntil;
        if (before == null || silence < 0 || silence > GAP_MILLIS) {
            List<Second> ended = end();
            spreadUntil = reading;
            return ended;
        }
        details = details.plus(latest).keeping(DetailsFormat.MAX_PLACES);
        long from = before.at().toEpochMilli();
        // A table that is slow to count is not counted at each poll, and its totals stand still in between.
        boolean recounted = before.backlog() == null
                || backlog.size().asOf().isAfter(before.backlog().size().asOf())
                || !reading.flow().moves().equals(before.flow().moves());
        if (now == from || (!recounted && now - from < MAX_SPREAD_MILLIS)) {
            return List.of();
        }
        spreadUntil = reading;
        shares = sharesOf(reading);
        List<Second> whole = new ArrayList<>();
        for (long at = from; at < now; ) {
            long second = Math.floorDiv(at, 1000);
            long until = Math.min(now, (second + 1) * 1000);
            parts.add(part(second, (until - at) / 1000.0, before, reading, backlog));
            if (until % 1000 == 0) {
                whole.addAll(closeSecond());
            }
            at = until;
        }
        return whole;
    }

    /** Starts a gap, and returns the second that was under way. */
    List<Second> end() {
        spreadUntil = null;
        List<Second> last = closeSecond();
        details = Details.NONE;
        return last;
    }

    private List<Second> closeSecond() {
        if (parts.isEmpty()) {
            return List.of();
        }
        Second second = new Second(HistoryBucket.merge(parts.getFirst().start(), 1, parts), shares, details);
        parts.clear();
        details = Details.NONE;
        return List.of(second);
    }

    private static HistoryBucket part(long second, double seconds, Reading before, Reading reading, Backlog backlog) {
        return HistoryBucket.at(Instant.ofEpochSecond(second), 1, HistoryOrigin.WATCHED)
                .covering(seconds)
                .inexactIf(!backlog.size().exact()
                        || reading.flow().rates() == null
                        || !reading.flow().rates().exact())
                .with(Measure.ARRIVALS, rate(before, reading, Moves::arrived))
                .with(Measure.COMPLETIONS, rate(before, reading, Moves::completed))
                .with(Measure.FAILURES, rate(before, reading, Moves::failed))
                .with(
                        Measure.EXTRA_ATTEMPTS,
                        reading.attempts().isEmpty() ? Double.NaN : rate(before, reading, Moves::extraAttempts))
                .with(Measure.FAILED_ATTEMPTS, rate(before, reading, Moves::attemptsFailed))
                .with(Measure.RETURNS, rate(before, reading, Moves::returned))
                .with(Measure.REMOVALS, rate(before, reading, Moves::removed))
                .with(
                        Measure.BACKING_OFF,
                        reading.progress() < 1
                                ? Double.NaN
                                : (double) reading.breakdown().whole().backingOff())
                .with(Measure.BACKLOG, (double) backlog.size().value())
                .with(Measure.SCHEDULED, level(reading, JobState.SCHEDULED))
                .with(Measure.QUEUED, level(reading, JobState.QUEUED))
                .with(Measure.RUNNING, level(reading, JobState.RUNNING))
                .with(Measure.EXPIRED, (double) backlog.expiredLeases())
                .with(Measure.PARTIAL, level(reading, JobState.PARTIAL))
                .with(Measure.OLDEST_WAIT, backlog.waits().oldest())
                .with(
                        Measure.OUTBOX_AGE,
                        reading.unpublished() == null
                                ? Double.NaN
                                : reading.unpublished().ages().oldest())
                .waits(WaitHistogram.of(
                        backlog.waiting(), EpochSeconds.seconds(backlog.size().asOf()), seconds))
                .build();
    }

    private static double rate(Reading before, Reading after, ToLongFunction<Moves> total) {
        return Math.max(
                        0,
                        total.applyAsLong(after.flow().moves())
                                - total.applyAsLong(before.flow().moves()))
                * 1000.0
                / (after.at().toEpochMilli() - before.at().toEpochMilli());
    }

    private static double level(Reading reading, JobState state) {
        return reading.states().contains(state) && !reading.counts().containsKey(state)
                ? Double.NaN
                : (double) reading.countOrZero(state);
    }

    /** Whatever dimension is given here is recorded. */
    private static Map<Dimension, DimensionShares> sharesOf(Reading reading) {
        TenantBacklogs tenants = reading.tenants();
        if (tenants == null || tenants.top().isEmpty()) {
            return Map.of();
        }
        List<Share> top = tenants.top().stream()
                .map(share -> new Share(share.tenant(), (double) share.backlog(), 0))
                .toList();
        return Map.of(Dimension.TENANT, new DimensionShares(top, new Share(null, (double) tenants.otherBacklog(), 0)));
    }
}
