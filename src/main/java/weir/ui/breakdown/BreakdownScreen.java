package weir.ui.breakdown;

import atlantafx.base.controls.Spacer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.util.Subscription;
import weir.jobs.JobFilter;
import weir.model.BreakdownRow;
import weir.model.Dimension;
import weir.model.Format;
import weir.model.Rates;
import weir.model.Reading;
import weir.model.Snapshot;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;
import weir.ui.kit.Screen;

/** Says where: the jobs of each named queue, kind, tenant or worker, with what is wrong there. */
public final class BreakdownScreen extends Screen {
    private static final PseudoClass STALE = PseudoClass.getPseudoClass("stale");
    private static final int MAX_ROWS = 2000;

    private final ObjectProperty<Dimension> by = new SimpleObjectProperty<>(Dimension.QUEUE);
    private final BreakdownTable table;
    private final HBox choices = Nodes.hbox("breakdown-by");
    private final Label remark = Nodes.label("", "muted", "small");
    private final Label empty = Nodes.label("", "muted");
    private final Label about = Nodes.paragraph("");
    private final Button open = Nodes.button("", this::openSelected);

    public BreakdownScreen(QueueContext context, BacklogTrails trails) {
        super(context, "breakdown.css", "screen", "breakdown");
        table = new BreakdownTable(_ -> openSelected(), row -> trails.of(by.get(), row.name()));
        table.view.setPlaceholder(empty);
        table.view.getSelectionModel().selectedItemProperty().subscribe(this::describeSelected);
        Nodes.onKey(table.view, "Esc", table.view.getSelectionModel()::clearSelection);
        open.setId("open-place");
        about.setMaxWidth(Double.MAX_VALUE);
        getChildren()
                .addAll(
                        Nodes.row(12, Nodes.label("Breakdown by", "strong"), choices, new Spacer(), remark),
                        Nodes.growing(table.view),
                        Nodes.styled(Nodes.row(12, Nodes.growing(about), open), "breakdown-about"));
        by.subscribe(() -> {
            table.view.getSelectionModel().clearSelection();
            table.view.scrollTo(0);
            draw();
        });
        context.mappingChanges().subscribe(_ -> offerDimensions());
    }

    private void offerDimensions() {
        List<Dimension> present = new ArrayList<>(Dimension.of(context.capabilities()));
        if (context.description().namedQueue() != null && present.size() > 1) {
            present.remove(Dimension.QUEUE);
        }
        choices.getChildren().clear();
        for (Dimension dimension : present) {
            ToggleButton choice = new ToggleButton(dimension.title());
            choice.setId("by-" + dimension.word());
            choice.setOnAction(_ -> {
                choice.setSelected(true);
                by.set(dimension);
            });
            by.subscribe(chosen -> choice.setSelected(chosen == dimension));
            choices.getChildren().add(choice);
        }
        if (!present.isEmpty() && !present.contains(by.get())) {
            by.set(present.getFirst());
        }
    }

    /** Selects the narrowest part of a finding's place. */
    public void showPlace(Map<Dimension, String> place) {
        place.keySet().stream().max(Comparator.naturalOrder()).ifPresent(dimension -> {
            by.set(dimension);
            table.select(place.get(dimension));
            table.view.scrollTo(Math.max(0, table.view.getSelectionModel().getSelectedIndex()));
        });
    }

    private void draw() {
        Snapshot snapshot = context.snapshot().getValue();
        Reading reading = snapshot.reading();
        List<BreakdownRow> rows = BreakdownRow.of(snapshot, by.get(), MAX_ROWS);
        table.show(rows);
        pseudoClassStateChanged(STALE, snapshot.stale());
        if (choices.getChildren().isEmpty()) {
            empty.setText("This table's mapping has no queue, kind, tenant or worker to break its jobs down by.");
        } else if (reading == null
                || reading.backlog() == null
                || !reading.breakdown().places().containsKey(by.get())) {
            empty.setText("Not counted yet.");
        } else {
            empty.setText("No " + by.get().word() + " has a job that waits, runs, backs off or has just moved.");
        }
        remark.setText(reading == null ? "" : remark(snapshot, reading, rows.size()));
        describeSelected();
    }

    private String remark(Snapshot snapshot, Reading reading, int shown) {
        int all = reading.breakdown().by(by.get()).size();
        Rates trend = reading.breakdown().whole().trend();
        double age = reading.backlog() == null
                ? 0
                : snapshot.secondsSince(reading.backlog().size().asOf());
        return Stream.of(
                        age < 3 ? "" : "As of " + Format.duration(age) + " ago",
                        shown > 0 && shown < all
                                ? "The " + Format.count(shown) + " longest of " + Format.count(all)
                                : "",
                        trend == null
                                ? ""
                                : "Rates and run times of the last " + Format.duration(Math.rint(trend.seconds())))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" · "));
    }

    private void describeSelected() {
        BreakdownRow row = table.selected();
        boolean narrows = by.get() == Dimension.QUEUE && context.description().namedQueue() == null;
        Nodes.setShown(
                open, row != null && row.name() != null && (narrows || by.get().isFilter()));
        open.setText(narrows ? "Show only this queue" : "Show its jobs");
        Nodes.setTone(about, row == null || row.finding() == null ? "muted" : "");
        if (row == null) {
            about.setText(
                    table.view.getItems().isEmpty()
                            ? ""
                            : "The worst come first. Select a row for its finding, or click a heading to sort.");
        } else if (table.selectedHasLeft()) {
            about.setText(row.label() + " is no longer listed. Its row is as it last was.");
        } else {
            about.setText(
                    row.finding() == null
                            ? "No finding names " + row.label() + "."
                            : row.finding().sentence() + " " + row.finding().advice());
        }
    }

    private void openSelected() {
        BreakdownRow row = table.selected();
        if (row == null || row.name() == null || !open.isVisible()) {
            return;
        }
        if (by.get() == Dimension.QUEUE) {
            context.navigation().chooseQueue(row.name());
        } else {
            context.navigation().showJobs(JobFilter.ALL.with(by.get(), row.name()));
        }
    }

    @Override
    public Subscription shown() {
        table.view.requestFocus();
        return context.snapshot().subscribe(_ -> draw());
    }
}
