package weir.ui.capacity;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.capacity.Bounds;
import weir.capacity.Burst;
import weir.capacity.Replay;
import weir.capacity.Review;
import weir.capacity.Sizing;
import weir.report.Figure;
import weir.report.Figures;
import weir.report.Findings;
import weir.report.Page;
import weir.report.Words;
import weir.scale.Range;
import weir.scale.Unit;
import weir.ui.chart.Layers;
import weir.ui.chart.Points;
import weir.ui.chart.Series;
import weir.ui.chart.TimeChart;
import weir.ui.chart.TimeView;
import weir.ui.kit.Context;
import weir.ui.kit.Parts;
import weir.ui.kit.Placeholder;

/** One burst replayed with a chosen number of workers, drawn over what happened. */
final class WhatIfPanel {
    private record Replayed(Figure figure, String words) {}

    private final Context context;
    private final TimeView view;
    private final List<Series<Figure.Row>> series = IntStream.range(0, Figures.WHAT_IF.size())
            .mapToObj(index -> new Series<Figure.Row>(
                    Figures.WHAT_IF.get(index).name(),
                    "-color-" + Figures.WHAT_IF.get(index).colour(),
                    row -> row.values().get(index),
                    index == 0 ? "The jobs that really waited." : "The jobs that would have waited."))
            .toList();
    private final TimeChart<Figure.Row> chart;
    private final Slider slider = new Slider(1, 2, 1);
    private final Label count = Parts.label("", "strong", "tried");
    private final Label which = Parts.label("", "muted");
    private final Label outcome = Parts.paragraph("", "outcome");
    private final VBox body;
    private final ChartCard card;
    private Subscription replaying = Subscription.EMPTY;
    private @Nullable Findings findings;
    private @Nullable Burst burst;
    private int workers;

    WhatIfPanel(Context context) {
        this.context = context;
        view = new TimeView(Duration.ofHours(1), Review.LONGEST, context.zone());
        chart = new TimeChart<>("Backlog, recorded and replayed", view, Unit.COUNT, series);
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
        outcome.setId("outcome");
        HBox.setHgrow(slider, Priority.ALWAYS);
        VBox.setVgrow(chart, Priority.ALWAYS);
        body = Parts.styled(
                new VBox(
                        Parts.styled(new HBox(Parts.label("Replay with"), slider, count), "replay-with"),
                        outcome,
                        chart),
                "what-if");
        // The wheel scrolls the page, and would otherwise start to zoom when the chart came under the pointer.
        chart.addEventFilter(ScrollEvent.SCROLL, wheel -> {
            wheel.consume();
            body.fireEvent(wheel.copyFor(body, body));
        });
        card = new ChartCard(
                context,
                "What if",
                "The chosen burst's arrivals, served oldest first by other workers under the growth, limit and polling"
                        + " above. Choose another burst in the list.",
                which);
    }

    Node node() {
        return card.node();
    }

    /** The slider moves to the number that the findings call for, if that has changed. */
    void show(Findings latest, @Nullable Burst chosen) {
        Sizing before = findings == null ? null : findings.sizing();
        Sizing sizing = latest.sizing();
        findings = latest;
        burst = chosen;
        if (sizing != null) {
            int wanted = before == null || before.best() != sizing.best() ? sizing.best() : workers;
            int most = Math.min(
                    Bounds.MOST_WORKERS,
                    3 * Math.max(sizing.best(), sizing.today().workers()));
            slider.setMax(Math.max(most, wanted));
            workers = wanted;
            slider.setValue(wanted);
        }
        replay();
    }

    /** The report, with this replay in it. */
    Page page(Findings latest) {
        return new Page(latest, burst, workers);
    }

    private void replay() {
        replaying.unsubscribe();
        Sizing sizing = findings == null ? null : findings.sizing();
        Burst chosen = burst;
        if (findings == null || sizing == null || chosen == null) {
            which.setText("");
            card.showInstead(
                    Placeholder.empty(Feather.SLIDERS, "Nothing to replay yet", "There is no burst in this period."));
            return;
        }
        Review review = findings.review();
        int tried = workers;
        count.setText(sizing.words(tried));
        which.setText(Words.burst(chosen, review.zone()));
        replaying = context.background()
                .run(
                        () -> {
                            Replay.Outcome result = sizing.replay(chosen, tried);
                            return new Replayed(
                                    Figures.whatIf(review.trace(), chosen, result),
                                    Words.outcome(sizing, tried, chosen, result));
                        },
                        this::draw,
                        failure -> card.showInstead(Placeholder.error("The replay failed", failure.sentence())));
    }

    private void draw(Replayed replayed) {
        Figure figure = replayed.figure();
        Range range = figure.range();
        outcome.setText(replayed.words());
        view.advance(range.to(), 0);
        view.choose(Duration.ofMillis(range.length()));
        chart.show(
                new Points<>(figure.rows(), row -> (long) row.x(), _ -> false),
                List.of(
                        Layers.gap(series.getFirst(), series.getLast(), 0.18),
                        Layers.line(series.getFirst()),
                        Layers.line(series.getLast())));
        card.show(body, figure.table(context.zone().getValue()));
    }
}
