package weir.history;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import weir.model.ChartSample;

/**
 * History as the time charts draw it. A sample holds its bucket's peaks, so that a burst shows in any range.
 *
 * @param all oldest first, with a gap at each break
 * @param simulatedUntil in epoch milliseconds
 * @param peakSeconds how long a bucket is, by the time of its sample, for those that hold peaks
 */
public record HistorySamples(
        List<ChartSample> all, Resolution resolution, long simulatedUntil, Map<Long, Integer> peakSeconds) {
    public static final HistorySamples NONE = new HistorySamples(List.of(), Resolution.SECOND, 0, Map.of());
    private static final int MAX_BUCKETS = 9000;
    /** The live charts' rates are means over this many seconds. */
    private static final int SMOOTHING_SECONDS = 10;

    /** The first live sample comes a few seconds after the last that could be reconstructed. */
    private static final int SEAM_MILLIS = 10_000;

    private record Piece(ChartSample sample, long fromMillis, boolean peaks) {}

    /** The resolution at which to draw a range. */
    public static Resolution resolution(Instant from, Instant to, Instant now) {
        boolean bySecond = Duration.between(from, to).toSeconds() <= MAX_BUCKETS / 2
                && to.isAfter(now.minus(Resolution.SECOND.kept()));
        return bySecond ? Resolution.SECOND : Resolution.finest(from, to, now, MAX_BUCKETS);
    }

    /**
     * Reads a range, and nothing from {@code cut} on, where live samples follow. The monitor's own reconstruction of
     * the last hour is used wherever nothing was watched.
     */
    public static HistorySamples read(
            History history,
            Instant from,
            Instant cut,
            Instant until,
            Resolution resolution,
            List<ChartSample> lastHour) {
        Instant to = until.isBefore(cut) ? until : cut;
        boolean bySecond = resolution == Resolution.SECOND;
        TreeMap<Long, Piece> pieces = new TreeMap<>();
        List<HistoryBucket> seconds = bySecond ? history.read(from, to, resolution) : List.of();
        for (int index = 0; index < seconds.size(); index++) {
            HistoryBucket second = seconds.get(index);
            Instant since = second.end().minusSeconds(SMOOTHING_SECONDS);
            List<HistoryBucket> recent = seconds.subList(Math.max(0, index + 1 - SMOOTHING_SECONDS), index + 1).stream()
                    .filter(earlier -> !earlier.start().isBefore(since))
                    .toList();
            put(pieces, piece(second, HistoryBucket.merge(since, SMOOTHING_SECONDS, recent)));
        }
        List<Piece> unwatched = new ArrayList<>();
        long simulatedUntil = 0;
        for (HistoryBucket bucket : history.read(from, to, bySecond ? Resolution.TEN_SECONDS : resolution)) {
            Piece piece = piece(bucket, bucket);
            if (piece.sample().reconstructed()) {
                unwatched.add(piece);
            } else {
                put(pieces, piece);
            }
            simulatedUntil = bucket.origins().contains(HistoryOrigin.SIMULATED)
                    ? piece.sample().millis()
                    : simulatedUntil;
        }
        for (int index = 0; index < lastHour.size(); index++) {
            long previous = lastHour.get(Math.max(0, index - 1)).millis();
            put(pieces, new Piece(lastHour.get(index), previous, false));
        }
        unwatched.forEach(piece -> put(pieces, piece));
        Map<Long, Integer> peakSeconds = new HashMap<>();
        pieces.headMap(cut.toEpochMilli()).forEach((millis, piece) -> {
            if (piece.peaks()) {
                peakSeconds.put(millis, (int) ((millis - piece.fromMillis()) / 1000));
            }
        });
        return new HistorySamples(joined(pieces.values(), cut.toEpochMilli()), resolution, simulatedUntil, peakSeconds);
    }

    /** Adds a piece unless an earlier one overlaps it. */
    private static void put(TreeMap<Long, Piece> pieces, Piece piece) {
        Map.Entry<Long, Piece> next = pieces.higherEntry(piece.fromMillis());
        if (next == null || next.getValue().fromMillis() >= piece.sample().millis()) {
            pieces.putIfAbsent(piece.sample().millis(), piece);
        }
    }

    /** Puts a gap at each break that is longer than the pieces beside it. A shorter one is only where two sources meet. */
    private static List<ChartSample> joined(Iterable<Piece> pieces, long to) {
        List<ChartSample> samples = new ArrayList<>();
        long slack = 0;
        for (Piece piece : pieces) {
            long length = piece.sample().millis() - piece.fromMillis();
            if (piece.sample().millis() >= to) {
                break;
            }
            if (!samples.isEmpty() && piece.fromMillis() - samples.getLast().millis() >= Math.max(slack, length)) {
                samples.add(ChartSample.gap(samples.getLast().millis() + 1));
            }
            samples.add(piece.sample());
            slack = length;
        }
        if (!samples.isEmpty() && to - samples.getLast().millis() > slack + SEAM_MILLIS) {
            samples.add(ChartSample.gap(samples.getLast().millis() + 1));
        }
        return samples;
    }

    private static Piece piece(HistoryBucket bucket, HistoryBucket rates) {

        return new Piece(
                new ChartSample(
                        bucket.end().toEpochMilli(),
                        !bucket.origins().equals(Set.of(HistoryOrigin.WATCHED)),
                        rate(rates, Measure.ARRIVALS),
                        rate(rates, Measure.COMPLETIONS),
                        rate(rates, Measure.FAILED_ATTEMPTS),
                        (float) bucket.peak(Measure.SCHEDULED),
                        (float) bucket.peak(Measure.QUEUED),
                        (float) bucket.peak(Measure.RUNNING),
                        (float) bucket.peak(Measure.EXPIRED),
                        (float) bucket.peak(Measure.PARTIAL),
                        (float) bucket.peak(Measure.OLDEST_WAIT),
                        (float) bucket.waitPercentile(0.95),
                        (float) bucket.waitPercentile(0.5),
                        (float) bucket.peak(Measure.OUTBOX_AGE)),
                bucket.start().toEpochMilli(),
                bucket.end().isAfter(bucket.start().plusSeconds(1)));
    }

    /** The peak of a few seconds at the edge of a watch is kept below their mean, and would be drawn as a dip. */
    private static float rate(HistoryBucket bucket, Measure flow) {
        return (float) Math.max(bucket.peak(flow), bucket.mean(flow));
    }

    /** Moved on by days of the calendar, so that 09:00 stays 09:00 across a change of the clocks. */
    public List<ChartSample> daysLater(int days, ZoneId zone) {
        List<ChartSample> moved = new ArrayList<>();
        for (ChartSample at : all) {
            long millis = Instant.ofEpochMilli(at.millis())
                    .atZone(zone)
                    .plusDays(days)
                    .toInstant()
                    .toEpochMilli();
            if (moved.isEmpty() || millis > moved.getLast().millis()) {
                moved.add(new ChartSample(
                        millis,
                        at.reconstructed(),
                        at.arrivals(),
                        at.completions(),
                        at.failedAttempts(),
                        at.scheduled(),
                        at.queued(),
                        at.running(),
                        at.expired(),
                        at.partial(),
                        at.oldestWait(),
                        at.p95Wait(),
                        at.p50Wait(),
                        at.oldestUnpublished()));
            }
        }
        return moved;
    }
}
