package weir.model;

import java.time.Duration;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;

/**
 * The last day of chart samples, oldest first. Every break is marked by a {@link ChartSample#gap}, so a chart can
 * always draw a line between neighbours.
 *
 * <p>Immutable, yet cheap to extend each second: timelines share one array, and none reads past its own end.
 */
public final class Timeline extends AbstractList<ChartSample> implements RandomAccess {
    public static final Duration KEPT = Duration.ofHours(24);
    public static final Timeline EMPTY = new Timeline(new ChartSample[0], 0, 0);
    private static final int SPARE_CAPACITY = 4096;

    private final ChartSample[] samples;
    private final int from;
    private final int to;

    private Timeline(ChartSample[] samples, int from, int to) {
        this.samples = samples;
        this.from = from;
        this.to = to;
    }

    /** Adds a sample. If the clock was set back, those that now lie in the future are dropped. */
    public Timeline append(ChartSample sample) {
        int start = from + indexAt(sample.millis() - KEPT.toMillis());
        int end = from + indexAt(sample.millis());
        if (end < samples.length && samples[end] == null) {
            samples[end] = sample;
            return new Timeline(samples, start, end + 1);
        }
        ChartSample[] grown = new ChartSample[end - start + SPARE_CAPACITY];
        System.arraycopy(samples, start, grown, 0, end - start);
        grown[end - start] = sample;
        return new Timeline(grown, 0, end - start + 1);
    }

    /** Puts a reconstructed past before the watched samples, in place of any earlier reconstruction. */
    public Timeline withPast(List<ChartSample> past) {
        List<ChartSample> watched =
                stream().filter(sample -> !sample.reconstructed()).toList();
        long began = watched.isEmpty() ? Long.MAX_VALUE : watched.getFirst().millis();
        List<ChartSample> all = new ArrayList<>();
        past.stream().filter(sample -> sample.millis() < began).forEach(all::add);
        all.addAll(watched);
        return new Timeline(Arrays.copyOf(all.toArray(ChartSample[]::new), all.size() + SPARE_CAPACITY), 0, all.size());
    }

    /** The index of the first sample at or after that time, or the size if there is none. */
    public int indexAt(long millis) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (samples[middle].millis() < millis) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low - from;
    }

    @Override
    public ChartSample get(int index) {
        return samples[from + Objects.checkIndex(index, size())];
    }

    @Override
    public int size() {
        return to - from;
    }
}
