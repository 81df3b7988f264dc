package weir.ui.capacity;

import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.capacity.Burst;
import weir.capacity.CapacityReview;
import weir.capacity.Headroom;
import weir.report.AnsweredReview;
import weir.report.ChartData;
import weir.report.HtmlReport;
import weir.report.ReviewCharts;
import weir.report.ReviewCsv;
import weir.report.ReviewFact;
import weir.report.ReviewWording;
import weir.report.WorkersAnswer;
import weir.ui.kit.Card;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.Placeholder;
import weir.ui.kit.QueueContext;

/** The body of the Capacity tab: the answer, and under it the charts and tables that support it. */
final class ReviewView extends VBox {
    private final QueueContext context;
    private final Label sentence = Nodes.paragraph("", "answer-sentence");
    private final Label reason = Nodes.paragraph("");
    private final Label warnings = Nodes.message("warn", "small");
    private final Label mistake = Nodes.message("bad");
    private final Label past = Nodes.paragraph("", "answer-sentence");
    private final VBox queues = Nodes.vbox("points");
    private final GridPane figures = row("figures", 25, 25, 25, 25);
    private final VBox answer = new VBox(past, queues, sentence, reason, warnings);
    private final WhatIfPanel whatIf;
    private final BurstTable table;
    private final ChartCard waits;
    private final ChartCard bursts;
    private final ChartCard heat;
    private final ChartCard throughput;
    private final GridPane facts = row("facts", 20, 20, 20, 20, 20);
    private final GridPane replays = row("replays", 64, 36);
    private final Label found = Nodes.label("", "muted");
    private final Label fit = Nodes.paragraph("", "strong");
    private final VBox headroom = Nodes.vbox("points");
    private final VBox assumptions = Nodes.vbox("points");
    private @Nullable AnsweredReview shown;
    private @Nullable Burst chosen;

    ReviewView(QueueContext context, QuestionForm form) {
        this.context = context;
        getStyleClass().add("review");
        Node question = Nodes.vbox("panel", answer, form.whatIfFields(), mistake);
        whatIf = new WhatIfPanel(context);
        table = new BurstTable(context.zone().getValue(), this::choose);
        waits = new ChartCard(
                context,
                "Longest wait as workers are added",
                "The whole record, replayed with each number of workers. The first dot under the dashed target is the answer.");
        bursts = new ChartCard(
                context,
                "Bursts",
                "Times when a backlog stood, or jobs came far faster than usual. A tenant's share is of the time that"
                        + " jobs spent waiting. Select a burst to replay it.",
                found);
        heat = new ChartCard(context, "Arrivals by weekday and hour", "Mean jobs a second, by the local clock.");
        throughput = new ChartCard(
                context,
                "Throughput against jobs running at once",
                "Each dot is 15 seconds or more of standing backlog. Dots that level off show a shared limit, which more"
                        + " workers will not beat.");

        replays.addRow(0, whatIf, waits);
        GridPane patterns = row("patterns", 50, 50);
        patterns.addRow(0, heat, throughput);
        GridPane small = row("small-print", 50, 50);
        small.addRow(
                0,
                new Card("Headroom", Nodes.vbox("points", fit, headroom, form.headroomFields())),
                new Card("What this rests on", assumptions));
        List.of(replays, bursts, patterns).forEach(part -> setVgrow(part, Priority.ALWAYS));
        List.of(whatIf, heat).forEach(card -> GridPane.setVgrow(card, Priority.ALWAYS));
        setMinHeight(USE_PREF_SIZE);
        getChildren().addAll(question, figures, replays, bursts, facts, patterns, small);
    }

    private static GridPane row(String name, double... percentWidths) {
        return Nodes.styled(Nodes.grid(percentWidths), "row", name);
    }

    /** While there is a mistake, the answer is to an earlier question, and fades. Empty for none. */
    void showMistake(String text) {
        mistake.setText(text);
        answer.setDisable(!text.isEmpty());
    }

    HtmlReport page(AnsweredReview answered) {
        return whatIf.page(answered);
    }

    @SuppressWarnings("ReferenceEquality") // Comparing two reviews would walk their whole records.
    void show(AnsweredReview answered) {
        if (shown == null || shown.review() != answered.review()) {
            showEvidence(answered.review(), answered.facts());
        }
        shown = answered;
        answer.getStyleClass().setAll("answer", answered.answer().toneWord());
        past.setText(answered.summary().sentence());
        Nodes.setShown(past, !past.getText().isEmpty());
        queues.getChildren()
                .setAll(answered.queues().stream()
                        .map(queue -> Nodes.paragraph(queue.line(), "strong"))
                        .toList());
        figures.getChildren().clear();
        figures.addRow(
                0, answered.summary().figures().stream().map(ReviewView::tile).toArray(Node[]::new));
        // For several named queues, the figures are in each one's line.
        Nodes.setShown(figures, answered.review().namedQueues().size() < 2);
        sentence.setText(answered.answer().sentence());
        reason.setText(answered.answer().reason());
        warnings.setText(String.join(" ", answered.warnings()));
        Nodes.setShown(replays, answered.sizing() != null);
        plot(waits, answered.waits(), "No waits to show", "These workers would never outrun the arrivals.");
        Headroom room = answered.headroom();
        if (room != null) {
            fit.setText(room.sentence());
            String tone = room.fit() == Headroom.Fit.SUITS ? "good" : "warn";
            Nodes.setTone(fit, answered.answer().tone() == WorkersAnswer.Tone.PROVISIONAL ? "" : tone);
            list(headroom, room.assumptions());
        }
        list(assumptions, answered.assumptions());
        Burst picked = chosen;
        // The same burst may have grown since it was chosen.
        Burst replayed = answered.review().bursts().stream()
                .filter(burst -> picked != null && burst.from() < picked.to() && picked.from() < burst.to())
                .findFirst()
                .orElse(answered.answer().burst());
        table.select(replayed);
        whatIf.show(answered, replayed);
    }

    private void choose(Burst burst) {
        chosen = burst;
        if (shown != null) {
            whatIf.show(shown, burst);
        }
    }

    private void showEvidence(CapacityReview review, List<ReviewFact> measured) {
        facts.getChildren().clear();
        facts.addRow(0, measured.stream().map(ReviewView::tile).toArray(Node[]::new));
        found.setText(ReviewWording.found(review, review.bursts().size()));
        table.show(review);
        if (review.bursts().isEmpty()) {
            bursts.showInstead(Placeholder.empty(Feather.ACTIVITY, "No bursts in this period", ""));
        } else {
            bursts.show(table, ReviewCsv.bursts(review));
        }
        heat.show(new HeatGrid(review.heatMap()), ReviewCsv.heatMap(review.heatMap()));
        plot(
                throughput,
                review.service() == null ? null : ReviewCharts.throughput(review.service()),
                "Nothing measured yet",
                "That needs a backlog, and the jobs running during it.");
    }

    private static Node tile(ReviewFact fact) {
        Node tile = Nodes.vbox(
                "panel",
                Nodes.label(fact.name(), "muted"),
                Nodes.label(fact.value(), "fact-value"),
                Nodes.paragraph(fact.basis(), "muted", "small"));
        tile.getStyleClass().add("fact");
        Hint.set(tile, fact.definition());
        return tile;
    }

    private void plot(ChartCard card, @Nullable ChartData figure, String lack, String why) {
        if (figure == null || figure.isEmpty()) {
            card.showInstead(Placeholder.empty(Feather.TRENDING_UP, lack, why));
        } else {
            card.show(DotChart.of(figure), figure.table(context.zone().getValue()));
        }
    }

    private static void list(VBox box, List<String> sentences) {
        box.getChildren().clear();
        sentences.forEach(each -> box.getChildren().add(Nodes.paragraph(each, "muted")));
    }
}
