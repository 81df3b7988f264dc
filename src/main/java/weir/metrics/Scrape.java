package weir.metrics;

import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricMetadata;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;
import weir.model.Dimension;

/** Gathers the values of one scrape. Values that share a series are added, or for times the longest is kept. */
final class Scrape {
    private record Family(Metric metric, Dimension dimension) {}

    private final Map<Family, Map<Labels, Double>> families = new HashMap<>();

    /** A value that is unknown has no series. */
    void add(Metric metric, Labels labels, @Nullable Number value) {
        add(metric, Dimension.QUEUE, labels, value);
    }

    void add(Metric metric, Labels labels, boolean holds) {
        add(metric, labels, holds ? 1 : 0);
    }

    void add(Metric metric, Dimension dimension, Labels labels, @Nullable Number value) {
        if (value != null) {
            BinaryOperator<Double> join = metric.word().endsWith("_seconds") ? Math::max : Double::sum;
            families.computeIfAbsent(new Family(metric, dimension), _ -> new HashMap<>())
                    .merge(labels, value.doubleValue(), join);
        }
    }

    MetricSnapshots build() {
        return new MetricSnapshots(families.entrySet().stream()
                .map(family -> snapshot(family.getKey(), family.getValue()))
                .toList());
    }

    private static MetricSnapshot snapshot(Family family, Map<Labels, Double> series) {
        // The client adds a counter's suffix itself.
        MetricMetadata about = new MetricMetadata(
                family.metric().nameBy(family.dimension()).replaceFirst("_total$", ""), family.metric().help);
        return family.metric() == Metric.MOVES_TOTAL
                ? new CounterSnapshot(
                        about,
                        series.entrySet().stream()
                                .map(one -> new CounterDataPointSnapshot(one.getValue(), one.getKey(), null, 0))
                                .toList())
                : new GaugeSnapshot(
                        about,
                        series.entrySet().stream()
                                .map(one -> new GaugeDataPointSnapshot(one.getValue(), one.getKey(), null))
                                .toList());
    }
}
