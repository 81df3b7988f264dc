package weir.ui.capacity;

import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.capacity.Burst;
import weir.capacity.Headroom;
import weir.capacity.Review;
import weir.report.Answer;
import weir.report.Fact;
import weir.report.Figure;
import weir.report.Figures;
import weir.report.Findings;
import weir.report.Page;
import weir.report.Tables;
import weir.report.Words;
import weir.ui.kit.Card;
import weir.ui.kit.Context;
import weir.ui.kit.Hint;
import weir.ui.kit.Parts;
import weir.ui.kit.Placeholder;

/** The answer, and under it the evidence. */
final class ReviewView extends VBox {
    private final Context context;
    private final AnswerPanel answer;
    private final WhatIfPanel whatIf;
    private final BurstTable table;
    private final ChartCard waits;
    private final ChartCard bursts;
    private final ChartCard heat;
    private final ChartCard throughput;
    private final GridPane facts = row("facts", 20, 20, 20, 20, 20);
    private final GridPane replays = row("replays", 64, 36);
    private final Label found = Parts.label("", "muted");
    private final Label fit = Parts.paragraph("", "strong");
    private final VBox headroom = Parts.styled(new VBox(), "points");
    private final VBox assumptions = Parts.styled(new VBox(), "points");
    private @Nullable Findings shown;
    private @Nullable Burst chosen;

    ReviewView(Context context, QuestionForm form) {
        this.context = context;
        getStyleClass().add("review");
        answer = new AnswerPanel(form.whatIfFields());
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
        fit.setId("headroom");

        replays.addRow(0, whatIf.node(), waits.node());
        GridPane patterns = row("patterns", 50, 50);
        patterns.addRow(0, heat.node(), throughput.node());
        GridPane small = row("small-print", 50, 50);
        small.addRow(
                0,
                new Card("Headroom", Parts.styled(new VBox(fit, headroom, form.headroomFields()), "points")),
                new Card("What this rests on", assumptions));
        List.of(replays, bursts.node(), patterns).forEach(part -> setVgrow(part, Priority.ALWAYS));
        List.of(whatIf.node(), heat.node()).forEach(card -> GridPane.setVgrow(card, Priority.ALWAYS));
        setMinHeight(USE_PREF_SIZE);
        getChildren().addAll(answer, replays, bursts.node(), facts, patterns, small);
    }

    private static GridPane row(String name, int... percents) {
        GridPane row = Parts.styled(new GridPane(), "row", name);
        for (int percent : percents) {
            ColumnConstraints column = new ColumnConstraints();
            column.setPercentWidth(percent);
            row.getColumnConstraints().add(column);
        }
        return row;
    }

    void showMistake(String sentence) {
        answer.showMistake(sentence);
    }

    Page page(Findings findings) {
        return whatIf.page(findings);
    }

    @SuppressWarnings("ReferenceEquality") // Comparing two reviews would walk their whole records.
    void show(Findings findings) {
        if (shown == null || shown.review() != findings.review()) {
            showEvidence(findings.review(), findings.facts());
        }
        shown = findings;
        answer.show(findings);
        Parts.show(replays, findings.sizing() != null);
        plot(waits, findings.waits(), "No waits to show", "These workers would never outrun the arrivals.");
        Headroom room = findings.headroom();
        if (room != null) {
            fit.setText(room.sentence());
            String tone = room.fit() == Headroom.Fit.SUITS ? "good" : "warn";
            Parts.tone(fit, findings.answer().tone() == Answer.Tone.PROVISIONAL ? "" : tone);
            list(headroom, room.assumptions());
        }
        list(assumptions, findings.assumptions());
        Burst mine = chosen;
        // The same burst may have grown since it was chosen.
        Burst replayed = findings.review().bursts().stream()
                .filter(burst -> mine != null && burst.from() < mine.to() && mine.from() < burst.to())
                .findFirst()
                .orElse(findings.answer().burst());
        table.select(replayed);
        whatIf.show(findings, replayed);
    }

    private void choose(Burst burst) {
        chosen = burst;
        if (shown != null) {
            whatIf.show(shown, burst);
        }
    }

    private void showEvidence(Review review, List<Fact> measured) {
        facts.getChildren().clear();
        facts.addRow(0, measured.stream().map(ReviewView::tile).toArray(Node[]::new));
        found.setText(Words.found(review, review.bursts().size()));
        table.show(review);
        if (review.bursts().isEmpty()) {
            bursts.showInstead(Placeholder.empty(Feather.ACTIVITY, "No bursts in this period", ""));
        } else {
            bursts.show(table, Tables.bursts(review));
        }
        heat.show(new HeatGrid(review.heatMap()), Tables.heatMap(review.heatMap()));
        plot(
                throughput,
                review.service() == null ? null : Figures.throughput(review.service()),
                "Nothing measured yet",
                "That needs a backlog, and the jobs running during it.");
    }

    private static Node tile(Fact fact) {
        Node tile = Parts.styled(
                new VBox(
                        Parts.label(fact.name(), "muted"),
                        Parts.label(fact.value(), "fact-value"),
                        Parts.paragraph(fact.basis(), "muted", "small")),
                "panel",
                "fact");
        Hint.set(tile, fact.definition());
        return tile;
    }

    private void plot(ChartCard card, @Nullable Figure figure, String lack, String why) {
        if (figure == null || figure.isEmpty()) {
            card.showInstead(Placeholder.empty(Feather.TRENDING_UP, lack, why));
        } else {
            card.show(DotChart.of(figure), figure.table(context.zone().getValue()));
        }
    }

    private static void list(VBox box, List<String> sentences) {
        box.getChildren()
                .setAll(sentences.stream()
                        .map(sentence -> Parts.paragraph(sentence, "muted"))
                        .toList());
    }
}
