package weir.ui.breakdown;

import atlantafx.base.controls.Spacer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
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
import org.jspecify.annotations.Nullable;
import weir.history.DetailedRange;
import weir.history.Details;
import weir.model.BreakdownRow;
import weir.model.Dimension;
import weir.model.Format;
import weir.model.Rates;
import weir.model.Reading;
import weir.model.Snapshot;
import weir.scale.TimeRange;
import weir.ui.breakdown.RangeChooser.Choice;
import weir.ui.export.IncidentButton;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;
import weir.ui.kit.Screen;

/** Says where: the jobs of each named queue, kind, tenant or worker, with what is wrong there, now or in the past. */
public final class BreakdownScreen extends Screen {
    private static final PseudoClass STALE = PseudoClass.getPseudoClass("stale");
    private static final int MAX_ROWS = 2000;
    private static final double PLACE_SHARE = 0.48;

    /** A range as history had it at that time, or the reason that it could not be read. */
    private record Recorded(
            Instant readAt,
            DetailedRange range,
            Map<Dimension, List<BreakdownRow>> rows,
            String remark,
            @Nullable String problem) {}

    private final ObjectProperty<Dimension> by = new SimpleObjectProperty<>(Dimension.QUEUE);
    private final RecentDetails recent;
    private final BreakdownTable table;
    private final RangeChooser ranges;
    private final Button incident;
    private final HBox choices = Nodes.hbox("breakdown-by");
    private final Label remark = Nodes.label("", "muted", "small");
    private final Label empty = Nodes.paragraph("", "muted");
    private final Label hint = Nodes.label(
            "The worst come first. Select a row for its charts, errors and jobs, or click a heading to sort.", "muted");

    /** Built at the first selection. */
    private @Nullable PlacePane place;

    private @Nullable Recorded recorded;
    private @Nullable Subscription reading;

    public BreakdownScreen(QueueContext context, RecentDetails recent) {
        super(context, "breakdown.css", "screen", "breakdown");
        this.recent = recent;
        ranges = new RangeChooser(context);
        incident = IncidentButton.of(context, () -> range().millis());
        table = new BreakdownTable(_ -> openSelected(), row -> range().points(by.get(), row.name()));
        table.view.setPlaceholder(empty);
        table.view.setPrefHeight(0);
        Nodes.onKey(this, "Esc", table.view.getSelectionModel()::clearSelection);
        getChildren()
                .addAll(
                        Nodes.row(
                                12,
                                Nodes.unshrinkable("Breakdown by", "strong"),
                                choices,
                                new Spacer(),
                                remark,
                                incident,
                                ranges),
                        Nodes.growing(table.view),
                        hint);
        table.view.getSelectionModel().selectedItemProperty().subscribe(this::showSelected);
        by.subscribe(() -> {
            table.view.getSelectionModel().clearSelection();
            table.view.scrollTo(0);
            draw();
        });
        ranges.chosen.subscribe(() -> {
            if (reading != null) {
                reading.unsubscribe();
            }
            reading = null;
            recorded = null;
            table.view.getSelectionModel().clearSelection();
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
            choice.setMinWidth(USE_PREF_SIZE);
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

    /** Selects the narrowest part of a present finding's place. */
    public void showPlace(Map<Dimension, String> where) {
        ranges.chosen.set(RangeChooser.LIVE);
        where.keySet().stream().max(Comparator.naturalOrder()).ifPresent(dimension -> {
            by.set(dimension);
            table.select(where.get(dimension));
            table.view.scrollTo(Math.max(0, table.view.getSelectionModel().getSelectedIndex()));
        });
    }

    public void showRange(TimeRange range) {
        ranges.choose(range);
    }

    private boolean isLive() {
        return ranges.chosen.get().equals(RangeChooser.LIVE);
    }

    private DetailedRange range() {
        return isLive() ? recent.range() : recorded == null ? DetailedRange.NONE : recorded.range();
    }

    private void draw() {
        Snapshot snapshot = context.snapshot().getValue();
        table.showColumns(by.get(), isLive());
        pseudoClassStateChanged(STALE, isLive() && snapshot.stale());
        Nodes.setShown(incident, recorded != null && recorded.problem() == null);
        if (isLive()) {
            drawLive(snapshot);
        } else {
            readIfOutdated(snapshot.at());
            drawRecorded();
        }
        if (choices.getChildren().isEmpty()) {
            empty.setText("This table's mapping has no queue, kind, tenant or worker to break its jobs down by.");
        }
        showSelected();
    }

    private void drawLive(Snapshot snapshot) {
        Reading latest = snapshot.reading();
        List<BreakdownRow> rows = BreakdownRow.of(snapshot, by.get(), MAX_ROWS);
        table.show(rows);
        empty.setText(
                latest == null
                                || latest.backlog() == null
                                || !latest.breakdown().places().containsKey(by.get())
                        ? "Not counted yet."
                        : "No " + by.get().word() + " has a job that waits, runs, backs off or has just moved.");
        remark.setText(latest == null ? "" : remark(snapshot, latest, rows.size()));
    }

    private void drawRecorded() {
        if (recorded == null) {
            table.show(List.of());
            empty.setText("Reading history…");
            remark.setText("");
            return;
        }
        table.show(recorded.rows().getOrDefault(by.get(), List.of()));
        empty.setText(
                recorded.problem() != null
                        ? recorded.problem()
                        : recorded.range().steps().isEmpty()
                                ? DetailedRange.UNWATCHED
                                : "No " + by.get().word() + " had a job while Weir watched.");
        remark.setText(recorded.remark());
    }

    /** A range that reaches the present is read again after each of its steps. */
    private void readIfOutdated(Instant now) {
        Choice choice = ranges.chosen.get();
        long step = range().stepSeconds();
        if (reading != null
                || (recorded != null
                        && (recorded.readAt().plusSeconds(step).isAfter(now)
                                || recorded.readAt().isAfter(choice.to(now).plusSeconds(step))))) {
            return;
        }
        reading = context.inBackground(
                () -> read(choice, now),
                this::finishRead,
                failure -> finishRead(new Recorded(now, DetailedRange.NONE, Map.of(), "", failure.sentence())));
    }

    private Recorded read(Choice choice, Instant now) {
        DetailedRange range = context.history().details(choice.from(now), choice.to(now));
        Details sum = range.sum();
        Map<Dimension, List<BreakdownRow>> rows = new EnumMap<>(Dimension.class);
        sum.places().keySet().forEach(dimension -> rows.put(dimension, range.rows(sum, dimension)));
        return new Recorded(
                now,
                range,
                rows,
                range.steps().isEmpty() ? "" : joined("Peaks and mean rates", range.coverage()),
                null);
    }

    private void finishRead(Recorded result) {
        recorded = result;
        reading = null;
        draw();
    }

    private String remark(Snapshot snapshot, Reading latest, int shown) {
        int all = latest.breakdown().by(by.get()).size();
        Rates trend = latest.breakdown().whole().trend();
        double age = latest.backlog() == null
                ? 0
                : snapshot.secondsSince(latest.backlog().size().asOf());
        return joined(
                age < 3 ? "" : "As of " + Format.duration(age) + " ago",
                shown > 0 && shown < all ? "The " + Format.count(shown) + " longest of " + Format.count(all) : "",
                trend == null ? "" : "Rates and run times of the last " + Format.duration(Math.rint(trend.seconds())));
    }

    private static String joined(String... parts) {
        return Stream.of(parts).filter(part -> !part.isEmpty()).collect(Collectors.joining(" · "));
    }

    private void showSelected() {
        BreakdownRow row = table.selected();
        Nodes.setShown(hint, row == null && !table.view.getItems().isEmpty());
        if (row != null && place == null) {
            place = new PlacePane(context, table.view.getSelectionModel()::clearSelection);
            place.minHeightProperty().bind(heightProperty().multiply(PLACE_SHARE));
            getChildren().add(place);
        }
        if (place != null) {
            Nodes.setShown(place, row != null);
            if (row != null) {
                place.show(by.get(), row, table.selectedHasLeft(), range());
            }
        }
    }

    private void openSelected() {
        if (place != null && table.selected() != null) {
            place.open();
        }
    }

    @Override
    public Subscription shown() {
        table.view.requestFocus();
        return context.snapshot().subscribe(_ -> draw());
    }
}
