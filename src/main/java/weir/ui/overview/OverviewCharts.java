package weir.ui.overview;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import weir.model.Capabilities;
import weir.model.ChartSample;
import weir.model.Format;
import weir.model.JobState;
import weir.model.Reading;
import weir.model.Snapshot;
import weir.scale.ChartUnit;
import weir.scale.TimeRange;
import weir.ui.chart.ChartPoints;
import weir.ui.chart.Layer;
import weir.ui.chart.Layers;
import weir.ui.chart.Series;
import weir.ui.chart.TimeView;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

/** The Overview's three time charts, with the series that this queue can have. */
final class OverviewCharts {

    private static final Series<ChartSample> ARRIVALS = new Series<>(
            "Arrivals", "-color-arrivals", ChartSample::arrivals, "New jobs a second. A retry is not an arrival.");
    private static final Series<ChartSample> COMPLETIONS = new Series<>(
            "Completions",
            "-color-done",
            ChartSample::completions,
            "Jobs a second that a worker ends, well or for good. A cancelled job is not one.");
    private static final Series<ChartSample> FAILED = new Series<>(
            "Failed attempts",
            "-color-failed",
            ChartSample::failedAttempts,
            "Attempts a second that fail, for good or to be tried again. They are known only where Weir watched.");
    private static final Series<ChartSample> SCHEDULED = state(JobState.SCHEDULED, ChartSample::scheduled);
    private static final Series<ChartSample> QUEUED = state(JobState.QUEUED, ChartSample::queued);
    private static final Series<ChartSample> RUNNING = state(JobState.RUNNING, ChartSample::running);
    private static final Series<ChartSample> PARTIAL = state(JobState.PARTIAL, ChartSample::partial);
    private static final Series<ChartSample> OLDEST = new Series<>(
            "Oldest wait",
            "-color-oldest",
            ChartSample::oldestWait,
            "The longest that a job in the backlog has been claimable.");
    private static final Series<ChartSample> P95 = new Series<>(
            "p95", "-color-p95", ChartSample::p95Wait, "95% of the backlog has waited no longer than this.");
    private static final Series<ChartSample> P50 = new Series<>(
            "p50", "-color-p50", ChartSample::p50Wait, "Half of the backlog has waited no longer than this.");
    private static final Series<ChartSample> OUTBOX = new Series<>(
            "Outbox",
            "-color-outbox",
            ChartSample::oldestUnpublished,
            "The age of the oldest row that the dispatcher has yet to publish.");

    final ChartPanel flowPanel;
    final ChartPanel unfinishedPanel;
    final ChartPanel handoffPanel;

    private final HistoryLoader history;
    private final TimeView view;
    private final List<Series<ChartSample>> stacked;
    private final Series<ChartSample> stuck;
    private final List<Series<ChartSample>> ages;
    private final Label noFinishTime = Nodes.paragraph(
            "This table has no finish time, so past completions are unknown, as is the past backlog.",
            "muted",
            "small");
    private final Capabilities queue;

    OverviewCharts(QueueContext context, TimeView view, HistoryLoader history, Node... besideHandoff) {
        this.view = view;
        this.history = history;
        queue = context.capabilities();
        Set<JobState> states = queue.states();
        List<Series<ChartSample>> unfinished = new ArrayList<>(List.of(SCHEDULED, QUEUED, RUNNING, PARTIAL));
        unfinished.removeIf(series -> !states.contains(JobState.parse(series.name())));
        // Queued jobs lie at the bottom, where their projected drain can continue from them.
        stacked = Stream.of(QUEUED, RUNNING, PARTIAL, SCHEDULED)
                .filter(unfinished::contains)
                .toList();
        stuck = new Series<>(
                queue.stuckBy().label(),
                "-color-failed",
                ChartSample::expired,
                "Running jobs that have probably lost their worker. A strip under the chart marks when there were any.");
        if (queue.findsStuckJobs()) {
            unfinished.add(stuck);
        }
        ages = context.description().hasOutbox() ? List.of(OLDEST, P95, P50, OUTBOX) : List.of(OLDEST, P95, P50);
        flowPanel = new ChartPanel(
                "Arrivals and completions", view, ChartUnit.RATE, List.of(ARRIVALS, COMPLETIONS, FAILED));
        unfinishedPanel = new ChartPanel("Unfinished jobs", view, ChartUnit.COUNT, unfinished);
        handoffPanel = new ChartPanel("Waiting time", view, ChartUnit.SECONDS, ages);
        flowPanel.describe(
                context,
                "flow",
                "Jobs a second, as means over a few seconds. The shaded gap is unfinished work growing or shrinking.");
        flowPanel.getChildren().add(noFinishTime);
        unfinishedPanel.describe(
                context,
                "unfinished",
                "Jobs in each unfinished state, stacked. While the backlog shrinks, a dashed line carries it on at"
                        + " the present net rate.");
        handoffPanel.describe(context, "handoff", "How long work has waited to be picked up.", besideHandoff);
    }

    private static Series<ChartSample> state(JobState state, ToDoubleFunction<ChartSample> jobs) {
        return new Series<>(state.title(), "-color-" + state.word(), jobs, OverviewWording.definition(state));
    }

    void show(Snapshot snapshot, Reading reading, Duration target) {
        ChartPoints<ChartSample> points = history.points(snapshot.timeline());
        ChartPoints<ChartSample> earlier = history.earlier();
        String resolution = history.describeResolution();
        long now = snapshot.at().toEpochMilli();
        List<Layer<ChartSample>> unfinished =
                new ArrayList<>(List.of(Layers.stack(stacked), Layers.overlay(earlier, QUEUED)));
        if (queue.findsStuckJobs()) {
            unfinished.add(Layers.strip(stuck));
        }
        if (!resolution.isEmpty()) {
            // A burst that is narrower than a pixel would all but vanish as an area.
            unfinished.add(Layers.line(QUEUED));
        }
        long drainMillis = 0;
        if (snapshot.drainSeconds() != null && reading.backlog() != null && !snapshot.stale()) {
            drainMillis = Math.max(1, Math.round(snapshot.drainSeconds() * 1000));
            unfinished.add(Layers.projection(
                    QUEUED, (double) reading.backlog().size().value(), new TimeRange(now, now + drainMillis)));
        }
        List<Layer<ChartSample>> handoff =
                new ArrayList<>(ages.reversed().stream().map(Layers::line).toList());
        handoff.addFirst(Layers.overlay(earlier, OLDEST));
        handoff.addFirst(Layers.gap(OLDEST, P50, 0.08));
        if (target.isPositive()) {
            double seconds = (double) target.toSeconds();
            handoff.addFirst(Layers.target(seconds, "target " + Format.duration(seconds)));
        }
        view.advance(now, drainMillis);

        boolean inferred =
                reading.flow().rates() != null && !reading.flow().rates().exact();
        String grey = history.describeComparison();
        boolean atLeast = reading.backlog() != null && reading.backlog().waitsAreLowerBounds();
        // Each chart says all that applies to it, since it can be saved as a picture by itself.
        flowPanel.show(
                points,
                List.of(
                        Layers.overlay(earlier, ARRIVALS),
                        Layers.gap(ARRIVALS, COMPLETIONS, 0.2),
                        Layers.line(FAILED),
                        Layers.line(COMPLETIONS),
                        Layers.line(ARRIVALS)),
                inferred ? "≈ inferred from the server's statistics" : "",
                resolution,
                grey);
        unfinishedPanel.show(points, unfinished, resolution, grey);
        handoffPanel.show(points, handoff, atLeast ? "Waits are at least this long" : "", resolution, grey);

        int first = snapshot.timeline().indexAt(view.getValue().from());
        boolean pastInView = first == snapshot.timeline().size()
                || first == 0
                || snapshot.timeline().get(first).reconstructed();
        Nodes.setShown(noFinishTime, !queue.knowsFinishTimes() && pastInView);
    }
}
