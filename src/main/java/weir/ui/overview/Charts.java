package weir.ui.overview;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import weir.mapping.Field;
import weir.mapping.MappedQueue;
import weir.queue.Format;
import weir.queue.JobState;
import weir.queue.Reading;
import weir.queue.Sample;
import weir.queue.Snapshot;
import weir.queue.Timeline;
import weir.scale.Range;
import weir.scale.Unit;
import weir.ui.chart.Layer;
import weir.ui.chart.Layers;
import weir.ui.chart.Points;
import weir.ui.chart.Series;
import weir.ui.chart.TimeChart;
import weir.ui.chart.TimeView;
import weir.ui.export.ExportMenu;
import weir.ui.kit.Card;
import weir.ui.kit.Context;
import weir.ui.kit.Parts;

/** The Overview's three time charts, with the series that this queue can have. */
final class Charts {
    private static final Series<Sample> ARRIVALS = new Series<>("Arrivals", "-color-arrivals", Sample::arrivals);
    private static final Series<Sample> COMPLETIONS = new Series<>("Completions", "-color-done", Sample::completions);
    private static final Series<Sample> SCHEDULED = new Series<>("Scheduled", "-color-scheduled", Sample::scheduled);
    private static final Series<Sample> QUEUED = new Series<>("Queued", "-color-queued", Sample::queued);
    private static final Series<Sample> RUNNING = new Series<>("Running", "-color-running", Sample::running);
    private static final Series<Sample> PARTIAL = new Series<>("Partial", "-color-partial", Sample::partial);
    private static final Series<Sample> OLDEST = new Series<>("Oldest wait", "-color-oldest", Sample::oldestWait);
    private static final Series<Sample> P95 = new Series<>("p95", "-color-p95", Sample::p95Wait);
    private static final Series<Sample> P50 = new Series<>("p50", "-color-p50", Sample::p50Wait);
    private static final Series<Sample> OUTBOX = new Series<>("Outbox", "-color-outbox", Sample::oldestUnpublished);

    private final Context context;
    private final StoredPast past;
    private final ObservableValue<Comparison> comparison;
    private final TimeView view;
    private final List<Series<Sample>> piled;
    private final List<Series<Sample>> ages;
    private final TimeChart<Sample> flowChart;
    private final TimeChart<Sample> unfinishedChart;
    private final TimeChart<Sample> handoffChart;
    private final Label flowRemark = Parts.label("", "muted", "small");
    private final Label handoffRemark = Parts.label("", "muted", "small");
    private final Label noFinishTime = Parts.paragraph(
            "This table has no finish time, so past completions are unknown, as is the past backlog.",
            "muted",
            "small");
    private final Label unfinishedRemark = Parts.label("", "muted", "small");
    private final boolean hasFinishTime;
    private Points<Sample> points;

    Charts(Context context, TimeView view, StoredPast past, ObservableValue<Comparison> comparison) {
        MappedQueue queue = context.attachment().queue();
        this.context = context;
        this.past = past;
        this.comparison = comparison;
        points = past.points(Timeline.EMPTY);
        this.view = view;
        hasFinishTime = queue.has(Field.FINISHED_AT);
        Set<JobState> states = queue.states();
        List<Series<Sample>> unfinished = Stream.of(SCHEDULED, QUEUED, RUNNING, PARTIAL)
                .filter(series -> states.contains(JobState.parse(series.name())))
                .toList();
        // Queued jobs lie at the bottom, where their projected drain can continue from them.
        piled = Stream.of(QUEUED, RUNNING, PARTIAL, SCHEDULED)
                .filter(unfinished::contains)
                .toList();
        ages = queue.outbox() == null ? List.of(OLDEST, P95, P50) : List.of(OLDEST, P95, P50, OUTBOX);
        flowChart = new TimeChart<>("Arrivals and completions", view, Unit.RATE, List.of(ARRIVALS, COMPLETIONS));
        unfinishedChart = new TimeChart<>("Unfinished jobs", view, Unit.COUNT, unfinished);
        handoffChart = new TimeChart<>("Handoff age", view, Unit.SECONDS, ages);
    }

    Card flowCard() {
        Card card = card(
                        "flow",
                        "Arrivals and completions",
                        flowChart,
                        Unit.RATE,
                        List.of(ARRIVALS, COMPLETIONS),
                        "Jobs a second, as means over a few seconds. An arrival is a new job, never a retry. A completion"
                                + " is a job that reaches done, failed or cancelled. The shaded gap is the backlog"
                                + " growing or shrinking.")
                .beside(flowRemark);
        card.getChildren().add(noFinishTime);
        return card;
    }

    Card unfinishedCard() {
        return card(
                        "unfinished",
                        "Unfinished jobs",
                        unfinishedChart,
                        Unit.COUNT,
                        piled,
                        "Jobs in each unfinished state, stacked. While the backlog shrinks, a dashed line carries it on at"
                                + " the present net rate.")
                .beside(unfinishedRemark);
    }

    Card handoffCard() {
        return card(
                        "handoff",
                        "Handoff age",
                        handoffChart,
                        Unit.SECONDS,
                        ages,
                        "How long the jobs in the backlog have been claimable: the oldest, and the waits that 95% and"
                                + " 50% of them are within."
                                + (ages.contains(OUTBOX)
                                        ? " Outbox is the age of the oldest row that the dispatcher has yet to publish."
                                        : ""))
                .beside(handoffRemark);
    }

    private Card card(
            String id,
            String title,
            TimeChart<Sample> chart,
            Unit unit,
            List<Series<Sample>> series,
            String definition) {
        Card card = new Card(title, chart)
                .explained(definition + "\n\nA reconstructed stretch was worked out from the table's timestamps, not"
                        + " watched, and misses deleted rows and earlier attempts.\n\n" + TimeChart.HELP);
        card.setId(id);
        ExportMenu.attach(context, card, title, () -> ExportMenu.table(context, points, view.getValue(), unit, series));
        return card;
    }

    void show(Snapshot snapshot, Reading reading, Duration target) {
        points = past.points(snapshot.timeline());
        Points<Sample> earlier = past.earlier();
        long now = snapshot.at().toEpochMilli();
        List<Layer<Sample>> unfinished = new ArrayList<>(List.of(Layers.stack(piled), Layers.overlay(earlier, QUEUED)));
        if (!past.grain().isEmpty()) {
            // A burst that is narrower than a pixel would all but vanish as an area.
            unfinished.add(Layers.line(QUEUED));
        }
        long drainMillis = 0;
        if (snapshot.drainSeconds() != null && reading.backlog() != null && !snapshot.stale()) {
            drainMillis = Math.max(1, Math.round(snapshot.drainSeconds() * 1000));
            unfinished.add(Layers.projection(
                    QUEUED, (double) reading.backlog().size().value(), new Range(now, now + drainMillis)));
        }
        List<Layer<Sample>> handoff =
                new ArrayList<>(ages.reversed().stream().map(Layers::line).toList());
        handoff.addFirst(Layers.overlay(earlier, OLDEST));
        handoff.addFirst(Layers.gap(OLDEST, P50, 0.08));
        if (target.isPositive()) {
            double seconds = (double) target.toSeconds();
            handoff.addFirst(Layers.target(seconds, "target " + Format.duration(seconds)));
        }
        view.advance(now, drainMillis);
        flowChart.show(
                points,
                List.of(
                        Layers.overlay(earlier, ARRIVALS),
                        Layers.gap(ARRIVALS, COMPLETIONS, 0.2),
                        Layers.line(COMPLETIONS),
                        Layers.line(ARRIVALS)));
        unfinishedChart.show(points, unfinished);
        handoffChart.show(points, handoff);
        showRemarks(snapshot, reading);
    }

    private static void remark(Label label, String... parts) {
        label.setText(Stream.of(parts).filter(part -> !part.isEmpty()).collect(Collectors.joining(" · ")));
        label.setWrapText(true);
    }

    private void showRemarks(Snapshot snapshot, Reading reading) {
        boolean inferred =
                reading.flow().rates() != null && !reading.flow().rates().exact();
        String compared = comparison.getValue().title.toLowerCase(Locale.ROOT);
        String grey = comparison.getValue() == Comparison.NONE
                ? ""
                : past.earlier().all().isEmpty() ? "nothing is known of " + compared : "grey: " + compared;
        boolean atLeast = reading.backlog() != null && reading.backlog().waitsAreLowerBounds();
        // Each chart says all that applies to it, since it can be saved as a picture by itself.
        remark(flowRemark, inferred ? "≈ inferred from the server's statistics" : "", past.grain(), grey);
        remark(unfinishedRemark, past.grain(), grey);
        remark(handoffRemark, atLeast ? "Waits are at least this long" : "", past.grain(), grey);
        int first = snapshot.timeline().indexAt(view.getValue().from());
        boolean pastInView = first == snapshot.timeline().size()
                || first == 0
                || snapshot.timeline().get(first).reconstructed();
        Parts.show(noFinishTime, !hasFinishTime && pastInView);
    }
}
