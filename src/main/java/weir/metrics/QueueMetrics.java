package weir.metrics;

import io.prometheus.metrics.model.snapshots.Labels;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weir.alert.Alert;
import weir.alert.AlertSignal;
import weir.model.Backlog;
import weir.model.Count;
import weir.model.Dimension;
import weir.model.Finding;
import weir.model.JobState;
import weir.model.Moves;
import weir.model.OutboxBacklog;
import weir.model.Reading;
import weir.model.Severity;
import weir.model.Snapshot;

/** One connection's series, made from its latest snapshot when Prometheus asks. */
public final class QueueMetrics {
    /** An older reading is not served, and an older count is not called exact. */
    private static final double FRESH_SECONDS = 10;

    private static final int MAX_FINDINGS = 100;

    private final Labels connection;
    private final DoubleSupplier steadyClock;
    private final PlaceSeries queues = new PlaceSeries(Dimension.QUEUE);
    private final PlaceSeries kinds = new PlaceSeries(Dimension.KIND);
    private Supplier<List<Alert>> alerts = List::of;
    private IntSupplier unsent = () -> 0;
    private @Nullable Snapshot latest;
    private @Nullable Reading taken;
    private double receivedAt;

    QueueMetrics(String name, DoubleSupplier steadyClock) {
        connection = Labels.of("connection", name);
        this.steadyClock = steadyClock;
    }

    /** Neither may block. */
    public synchronized void showAlerts(Supplier<List<Alert>> allAlerts, IntSupplier unsentMessages) {
        alerts = allAlerts;
        unsent = unsentMessages;
    }

    /** It must get every snapshot, since it adds up their moves. */
    public synchronized void accept(Snapshot snapshot) {
        latest = snapshot;
        receivedAt = steadyClock.getAsDouble();
        Reading reading = snapshot.reading();
        if (reading == null || (taken != null && reading.at().equals(taken.at()))) {
            return;
        }
        Moves total = reading.flow().moves();
        Moves moved = taken == null ? total : total.minus(taken.flow().moves());
        if (moved.arrived() < 0 || moved.attemptsEnded() < 0) {
            // The monitor has started again from zero.
            moved = total;
        }
        taken = reading;
        queues.take(reading, moved);
        queues.takeIdle(reading.breakdown().queueCounts().keySet());
        if (reading.breakdown().places().containsKey(Dimension.KIND)) {
            kinds.take(reading, moved);
        }
    }

    synchronized void addTo(Scrape scrape) {
        Snapshot snapshot = latest;
        Reading reading = snapshot == null ? null : snapshot.reading();
        boolean up = false;
        if (snapshot != null && reading != null) {
            // If the monitor itself has stopped, no snapshot comes to say so.
            double age = snapshot.secondsSince(reading.at()) + steadyClock.getAsDouble() - receivedAt;
            up = !snapshot.stale() && age <= FRESH_SECONDS && !reading.server().isFarBehind();
            scrape.add(Metric.READING_AGE_SECONDS, connection, age);
            if (!snapshot.stale() && age <= FRESH_SECONDS) {
                scrape.add(
                        Metric.STANDBY_LAG_SECONDS, connection, reading.server().lagSeconds());
            }
            if (up) {
                addCounts(scrape, reading, age);
                addFlow(scrape, snapshot, reading);
                addFindings(scrape, snapshot.findings());
            }
        }
        scrape.add(Metric.UP, connection, up);
        Severity worst = snapshot != null && up ? snapshot.severity() : Severity.UNKNOWN;
        for (Severity severity : Severity.values()) {
            scrape.add(Metric.SEVERITY, connection.add("severity", severity.word()), severity == worst);
        }
        addAlerts(scrape);
    }

    private void addCounts(Scrape scrape, Reading reading, double readingAge) {
        reading.counts().forEach((state, count) -> {
            Labels labels = connection.add("state", state.word());
            scrape.add(Metric.COUNT_AGE_SECONDS, labels, readingAge + lagOf(count, reading));
            addExact(scrape, state.word(), isCurrent(count, reading) && !reading.isInDoubt(state));
            queues.labels().forEach(queue -> scrape.add(Metric.JOBS, labels.add("queue", queue), 0));
            reading.breakdown()
                    .queueCounts()
                    .forEach((queue, jobs) ->
                            scrape.add(Metric.JOBS, labels.add("queue", queues.label(queue)), jobs.get(state)));
        });
        OutboxBacklog outbox = reading.unpublished();
        if (outbox != null) {
            scrape.add(Metric.OUTBOX_ROWS, connection, outbox.size().value());
            scrape.add(Metric.OUTBOX_OLDEST_SECONDS, connection, outbox.ages().oldest());
            addExact(scrape, "outbox", isCurrent(outbox.size(), reading));
        }
    }

    private void addFlow(Scrape scrape, Snapshot snapshot, Reading reading) {
        queues.addTo(scrape, connection, reading);
        if (reading.breakdown().places().containsKey(Dimension.KIND)) {
            kinds.addTo(scrape, connection, reading);
        }
        Backlog backlog = reading.backlog();
        if (backlog != null) {
            // Beyond the number of jobs that Weir follows, it does not know their places.
            long unplaced = backlog.size().value() - reading.breakdown().whole().backlog();
            if (unplaced > 0) {
                scrape.add(Metric.BACKLOG_JOBS, connection.add("queue", PlaceSeries.OTHER), unplaced);
            }
            boolean exact = unplaced == 0 && isCurrent(backlog.size(), reading) && !reading.isInDoubt(JobState.QUEUED);
            addExact(scrape, "backlog", exact);
            addExact(scrape, "waits", exact && !backlog.waitsAreLowerBounds());
        }
        addExact(
                scrape,
                "moves",
                reading.flow().trend() != null && reading.flow().trend().exact());
        scrape.add(Metric.DRAIN_SECONDS, connection, snapshot.drainSeconds());
        scrape.add(Metric.DATABASE_LOAD_RATIO, connection, snapshot.costMillisPerSecond() / 1000);
    }

    /** Tenants and workers are too many to be labels, so their findings are counted together. */
    private void addFindings(Scrape scrape, List<Finding> findings) {
        for (int rank = 0; rank < findings.size(); rank++) {
            Finding finding = findings.get(rank);
            Map<Dimension, String> place = finding.place();
            boolean named = rank < MAX_FINDINGS;
            Labels labels = Labels.of(
                    "what",
                    finding.what().word(),
                    "severity",
                    finding.severity().word(),
                    "queue",
                    named ? queues.label(place.get(Dimension.QUEUE)) : PlaceSeries.OTHER,
                    "kind",
                    named ? kinds.label(place.get(Dimension.KIND)) : PlaceSeries.OTHER);
            scrape.add(Metric.FINDINGS, connection.merge(labels), 1);
        }
    }

    private void addAlerts(Scrape scrape) {
        List<Alert> active = alerts.get().stream().filter(Alert::isActive).toList();
        for (AlertSignal signal : AlertSignal.values()) {
            scrape.add(
                    Metric.ALERTS,
                    connection
                            .add("rule", signal.word())
                            .add("severity", signal.severity().word()),
                    active.stream().filter(alert -> alert.signal() == signal).count());
        }
        scrape.add(Metric.UNSENT_MESSAGES, connection, unsent.getAsInt());
    }

    private void addExact(Scrape scrape, String part, boolean exact) {
        scrape.add(Metric.EXACT, connection.add("part", part), exact);
    }

    private static boolean isCurrent(Count count, Reading reading) {
        return count.exact() && lagOf(count, reading) <= FRESH_SECONDS;
    }

    private static double lagOf(Count count, Reading reading) {
        return Math.max(0, reading.at().toEpochMilli() - count.asOf().toEpochMilli()) / 1000.0;
    }
}
