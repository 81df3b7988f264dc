package weir.ui.breakdown;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.RowConstraints;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.history.DetailedRange;
import weir.history.FoldedErrors;
import weir.history.Tally;
import weir.jobs.JobFilter;
import weir.model.Breakdown.HeldJob;
import weir.model.Breakdown.Presence;
import weir.model.BreakdownRow;
import weir.model.Dimension;
import weir.model.Format;
import weir.model.Reading;
import weir.scale.TimeRange;
import weir.ui.breakdown.LinkList.Line;
import weir.ui.chart.TimeView;
import weir.ui.kit.Card;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

/** The selected place: its finding, charts, run times and errors, and the ways to its jobs. */
final class PlacePane extends VBox {
    private static final int MAX_LINES = 20;
    private static final Duration MIN_SPAN = Duration.ofMinutes(2);
    private static final Duration MAX_SPAN = Duration.ofDays(400);

    private final QueueContext context;
    private final TimeView view;
    private final Label about = Nodes.paragraph("");
    private final Button open = Nodes.button("Show its jobs", this::open);
    private final Button narrow = Nodes.button("", this::narrow);
    private final PlaceChart flow;
    private final GridPane cards;
    private final PlaceChart jobs;
    private final LinkList held = new LinkList("place-holds", "Holds");
    private final RunHistogram runs = new RunHistogram();
    private final LinkList errors = new LinkList("place-errors", "Errors");
    private final Label period = Nodes.label("", "muted", "small");
    private Dimension by = Dimension.QUEUE;
    private @Nullable String name;
    private @Nullable TimeRange framed;

    PlacePane(QueueContext context, Runnable close) {
        this.context = context;
        view = new TimeView(MIN_SPAN, MAX_SPAN, context.zone());
        flow = PlaceChart.flow(view);
        jobs = PlaceChart.jobs(view);
        setId("place");
        getStyleClass().add("place");
        open.setId("open-place");
        narrow.setId("narrow-to-place");
        about.setMaxWidth(Double.MAX_VALUE);
        cards = Nodes.styled(Nodes.grid(27, 29, 20, 24), "place-cards");
        cards.addRow(0, flow, jobs, new Card("Run times", runs).beside(period), errors);
        cards.add(held, 1, 0);
        for (Node card : cards.getChildren()) {
            GridPane.setVgrow(card, Priority.ALWAYS);
            ((Card) card).setMinSize(0, 0);
        }
        cards.setPrefHeight(0);
        getChildren()
                .addAll(
                        Nodes.row(
                                8,
                                Nodes.growing(about),
                                narrow,
                                open,
                                Nodes.iconButton(Feather.X, "Close (Esc)", close)),
                        Nodes.growing(cards));
    }

    /** Two rows of two cards, for where it has a whole screen. */
    void spreadOut() {
        cards.getColumnConstraints().setAll(Nodes.grid(50, 50).getColumnConstraints());
        for (Node card : cards.getChildren()) {
            int place = GridPane.getColumnIndex(card);
            GridPane.setConstraints(card, place % 2, place / 2);
        }
        RowConstraints half = new RowConstraints();
        half.setPercentHeight(50);
        cards.getRowConstraints().setAll(half, half);
        cards.setVgap(8);
    }

    /** With {@code left}, the place is no longer listed. */
    void show(Dimension dimension, BreakdownRow row, boolean left, DetailedRange range) {
        by = dimension;
        name = row.name();
        boolean live = row.basis() == BreakdownRow.Basis.LIVE;
        Tally tally = range.tally(by, name);
        about.setText(describe(row, left, tally));
        Nodes.setShown(open, name != null);
        Nodes.setShown(
                narrow,
                name != null
                        && by != Dimension.WORKER
                        && !name.equals(
                                context.navigation().narrowing().getValue().get(by))
                        && (by != Dimension.QUEUE || context.description().namedQueue() == null));
        narrow.setText("Show only this " + by.word());
        frame(range, live);
        flow.show(range.points(by, name));
        jobs.show(range.points(by, name));
        boolean holds = live && by == Dimension.WORKER;
        Nodes.setShown(held, holds);
        Nodes.setShown(jobs, !holds);
        if (holds) {
            showHeld();
        }
        period.setText(live ? "last " + Format.duration(range.watchedSeconds()) : "");
        runs.show(tally.runs());
        showErrors(tally);
    }

    private String describe(BreakdownRow row, boolean left, Tally tally) {
        if (left) {
            return row.label() + " is no longer listed. Its row is as it last was.";
        }
        return (row.finding() == null
                        ? "No finding names " + row.label() + "."
                        : row.finding().sentence() + " " + row.finding().advice())
                + (tally.partial()
                        ? " For some of this time it was not among the largest, and nothing was kept of it."
                        : "");
    }

    /** Only when the range changes, so that a zoom is not undone by a refresh. */
    private void frame(DetailedRange range, boolean live) {
        Instant now = context.snapshot().getValue().at();
        view.advance(now.toEpochMilli(), 0);
        long minutes = Math.clamp(
                Duration.between(range.from(), now).toMinutes() + 1,
                MIN_SPAN.toMinutes(),
                RecentDetails.SPAN.toMinutes());
        TimeRange wanted = live ? new TimeRange(0, Duration.ofMinutes(minutes).toMillis()) : range.millis();
        if (!wanted.equals(framed)) {
            framed = wanted;
            view.choose(Duration.ofMillis(wanted.length()));
            if (!live) {
                view.show(wanted);
            }
        }
    }

    private void showHeld() {
        Reading reading = context.snapshot().getValue().reading();
        Presence worker = reading == null ? null : reading.breakdown().workers().get(name);
        List<HeldJob> all = worker == null ? List.of() : worker.jobs();
        held.show(
                all.stream()
                        .limit(MAX_LINES)
                        .map(job -> new Line(
                                (Double.isNaN(job.seconds()) ? "" : Format.duration(job.seconds()) + "  ")
                                        + (job.stuck() ? "STUCK  " : "") + "job " + Format.printable(job.key()),
                                () -> context.navigation().showJob(job.key())))
                        .toList(),
                all.isEmpty()
                        ? "It holds no job."
                        : all.size() > MAX_LINES ? "And " + Format.count(all.size() - MAX_LINES) + " more." : "");
    }

    private void showErrors(Tally tally) {
        long unlisted = tally.unlistedFailures();
        List<Map.Entry<String, Long>> all = tally.commonestErrors();
        String atLeast = unlisted > 0 || tally.partial() ? "≥" : "";
        errors.show(
                all.stream()
                        .limit(MAX_LINES)
                        .map(error -> new Line(
                                atLeast + Format.count(error.getValue()) + " × " + error.getKey(),
                                () -> context.navigation()
                                        .showJobs(filter().withErrorText(FoldedErrors.searchText(error.getKey())))))
                        .toList(),
                unlisted > 0
                        ? Format.counted(unlisted, "failed attempt") + " with no error kept."
                        : all.isEmpty() ? "No attempt was seen to fail." : "");
    }

    private JobFilter filter() {
        return JobFilter.ALL.with(by, name);
    }

    private void narrow() {
        context.navigation().narrow(by, name);
    }

    void open() {
        if (name != null) {
            context.navigation().showJobs(filter());
        }
    }
}
