package weir.ui.capacity;

import java.time.Duration;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.capacity.Burst;
import weir.capacity.CapacityReview;
import weir.capacity.Replay;
import weir.capacity.Sizing;
import weir.capacity.WhatIfLimits;
import weir.report.AnsweredReview;
import weir.report.ChartData;
import weir.report.HtmlReport;
import weir.report.ReviewCharts;
import weir.report.ReviewWording;
import weir.scale.ChartUnit;
import weir.scale.TimeRange;
import weir.ui.chart.ChartPoints;
import weir.ui.chart.Layers;
import weir.ui.chart.Series;
import weir.ui.chart.TimeChart;
import weir.ui.chart.TimeView;
import weir.ui.kit.Nodes;
import weir.ui.kit.Placeholder;
import weir.ui.kit.QueueContext;

/** One burst replayed with a chosen number of workers, drawn over what happened. */
final class WhatIfPanel extends ChartCard {
    private record Replayed(ChartData figure, String words) {}

    private final QueueContext context;
    private final TimeView view;
    private final List<Series<ChartData.Row>> series =
            List.of(series(0, "The jobs that really waited."), series(1, "The jobs that would have waited."));
    private final TimeChart<ChartData.Row> chart;
    private final Slider slider = new Slider(1, 2, 1);
    private final Label count = Nodes.label("", "strong", "tried");
    private final Label which;
    private final Label outcome = Nodes.paragraph("", "outcome");
    private final VBox body;
    private Subscription replaying = Subscription.EMPTY;
    private @Nullable AnsweredReview answered;
    private @Nullable Burst burst;
    private int workers;

    WhatIfPanel(QueueContext context) {
        Label which = Nodes.label("", "muted");
        super(
                context,
                "What if",
                "The chosen burst's arrivals, served oldest first by other workers under the growth, limit and polling"
                        + " above. Choose another burst in the list.",
                which);
        this.context = context;
        this.which = which;
        view = new TimeView(Duration.ofHours(1), CapacityReview.MAX_PERIOD, context.zone());
        chart = new TimeChart<>("Backlog, recorded and replayed", view, ChartUnit.COUNT, series);
        slider.setId("plan-workers");
        slider.setAccessibleText("Workers to replay with");
        slider.getStyleClass().add("focus-ring");
        slider.setBlockIncrement(1);
        slider.valueProperty().subscribe((_, value) -> {
            if (Math.round(value.doubleValue()) != workers) {
                workers = (int) Math.round(value.doubleValue());
                replay();
            }
        });
        body = Nodes.vbox(
                "what-if",
                Nodes.hbox("replay-with", Nodes.label("Replay with"), Nodes.growing(slider), count),
                outcome,
                Nodes.growing(chart));
        // The wheel scrolls the page, and would otherwise start to zoom when the chart came under the pointer.
        chart.addEventFilter(ScrollEvent.SCROLL, wheel -> {
            wheel.consume();
            body.fireEvent(wheel.copyFor(body, body));
        });
    }

    private static Series<ChartData.Row> series(int index, String definition) {
        ChartData.Line line = ReviewCharts.WHAT_IF.get(index);
        return new Series<>(
                line.name(), "-color-" + line.colour(), row -> row.values().get(index), definition);
    }

    /** The slider moves to the recommended number of workers, if that has changed. */
    void show(AnsweredReview latest, @Nullable Burst chosen) {
        Sizing before = answered == null ? null : answered.sizing();
        Sizing sizing = latest.sizing();
        answered = latest;
        burst = chosen;
        if (sizing != null) {
            int wanted = before == null || before.best() != sizing.best() ? sizing.best() : workers;
            int most = Math.min(
                    WhatIfLimits.MAX_WORKERS,
                    3 * Math.max(sizing.best(), sizing.today().workers()));
            slider.setMax(Math.max(most, wanted));
            workers = wanted;
            slider.setValue(wanted);
        }
        replay();
    }

    /** The report, with this replay in it. */
    HtmlReport page(AnsweredReview latest) {
        return new HtmlReport(latest, burst, workers);
    }

    private void replay() {
        replaying.unsubscribe();
        Sizing sizing = answered == null ? null : answered.sizing();
        Burst chosen = burst;
        if (answered == null || sizing == null || chosen == null) {
            which.setText("");
            showInstead(
                    Placeholder.empty(Feather.SLIDERS, "Nothing to replay yet", "There is no burst in this period."));
            return;
        }
        CapacityReview review = answered.review();
        int tried = workers;
        count.setText(sizing.words(tried));
        which.setText(ReviewWording.burst(chosen, review.zone()));
        replaying = context.inBackground(
                () -> {
                    Replay.Outcome result = sizing.replay(chosen, tried);
                    return new Replayed(
                            ReviewCharts.whatIf(review.trace(), chosen, result),
                            ReviewWording.outcome(sizing, tried, chosen, result));
                },
                this::draw,
                failure -> showInstead(Placeholder.error("The replay failed", failure.sentence())));
    }

    private void draw(Replayed replayed) {
        ChartData figure = replayed.figure();
        TimeRange range = figure.range();
        outcome.setText(replayed.words());
        view.advance(range.to(), 0);
        view.choose(Duration.ofMillis(range.length()));
        chart.show(
                new ChartPoints<>(figure.rows(), row -> (long) row.x(), _ -> false),
                List.of(
                        Layers.gap(series.getFirst(), series.getLast(), 0.18),
                        Layers.line(series.getFirst()),
                        Layers.line(series.getLast())));
        show(body, figure.table(context.zone().getValue()));
    }
}
