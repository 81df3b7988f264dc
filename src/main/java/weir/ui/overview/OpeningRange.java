package weir.ui.overview;

import java.time.Duration;
import java.util.List;
import weir.model.ChartSample;

/** Picks the charts' first range, for a connection where the user has not chosen one. */
final class OpeningRange {
    private static final List<Duration> CHOICES = RangeBar.RANGES.subList(0, 3);
    private static final float MIN_BURST = 100;

    private OpeningRange() {}

    /** The shortest that holds the hour's largest burst from its start, with some calm before it. */
    static Duration of(List<ChartSample> samples) {
        List<ChartSample> known =
                samples.stream().filter(sample -> !Float.isNaN(sample.queued())).toList();
        if (known.isEmpty()) {
            return CHOICES.getFirst();
        }
        int peak = 0;
        for (int index = 0; index < known.size(); index++) {
            peak = known.get(index).queued() > known.get(peak).queued() ? index : peak;
        }
        int start = known.get(peak).queued() < MIN_BURST ? 0 : peak;
        while (start > 0 && known.get(start).queued() > known.get(peak).queued() / 20) {
            start--;
        }
        // Where the past backlog is unknown, the oldest wait still tells when the burst began.
        ChartSample last = known.getLast();
        double seconds = Math.max(
                (last.millis() - known.get(start).millis()) / 1000.0,
                Float.isNaN(last.oldestWait()) ? 0 : last.oldestWait());
        return CHOICES.stream()
                .filter(range -> range.toSeconds() >= 1.15 * seconds)
                .findFirst()
                .orElse(CHOICES.getLast());
    }
}
