package weir.ui.capacity;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.control.TableView;
import org.jspecify.annotations.Nullable;
import weir.capacity.Burst;
import weir.capacity.CapacityReview;
import weir.report.BurstMeasure;
import weir.report.ReviewWording;
import weir.ui.reading.LiveColumn;
import weir.ui.reading.LiveRow;

/** The bursts, sortable by each figure. The selected one is replayed. */
final class BurstTable extends TableView<LiveRow<Burst>> {
    private static final int ROWS_ABOVE = 5;

    private ZoneId zone;
    private boolean updating;

    BurstTable(ZoneId zone, Consumer<Burst> chosen) {
        this.zone = zone;
        setId("bursts");
        setAccessibleText("Bursts");
        getStyleClass().addAll(Styles.DENSE, Tweaks.EDGE_TO_EDGE, "focus-ring");
        setColumnResizePolicy(CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        add("Began", 145, burst -> ReviewWording.moment(burst.from(), this.zone), Comparator.comparingLong(Burst::from))
                .explained("When the backlog or the surge of arrivals began.");
        for (BurstMeasure measure : BurstMeasure.values()) {
            int width = Math.max(95, 35 + 7 * measure.heading().length());
            add(measure.heading(), width, measure::text, Comparator.comparingDouble(measure::of))
                    .explained(measure.definition() + " ≥ marks a burst that the record cuts off.")
                    .getStyleClass()
                    .add(Tweaks.ALIGN_RIGHT);
        }
        add("Tenants", 160, ReviewWording::tenants, Comparator.comparing(ReviewWording::tenants))
                .explained("The three with the largest shares of the time that jobs spent waiting.")
                .setPrefWidth(700);
        add("Record", 130, ReviewWording::remark, Comparator.comparing(ReviewWording::remark))
                .explained("Empty if Weir watched the whole burst. Reconstructed is worked out from the table's"
                        + " timestamps; unseen is outside the record; old jobs were requeued or fell due.")
                .setPrefWidth(280);
        getSelectionModel().selectedItemProperty().subscribe((_, row) -> {
            if (row != null && !updating) {
                chosen.accept(row.get());
            }
        });
    }

    void show(CapacityReview review) {
        updating = true;
        zone = review.zone();
        getItems().setAll(review.bursts().stream().map(LiveRow::new).toList());
        sort();
        refresh();
        updating = false;
    }

    /** Selects a burst without reporting it as the user's choice. */
    void select(@Nullable Burst burst) {
        int index = getItems().stream().map(LiveRow::get).toList().indexOf(burst);
        if (index >= 0 && index != getSelectionModel().getSelectedIndex()) {
            scrollTo(Math.max(0, index - ROWS_ABOVE));
        }
        updating = true;
        getSelectionModel().clearAndSelect(index);
        updating = false;
    }

    private LiveColumn<Burst> add(
            String name, int width, Function<Burst, @Nullable String> text, Comparator<Burst> order) {
        LiveColumn<Burst> column = LiveColumn.text(name, width, text);
        column.setMinWidth(width);
        column.setSortable(true);
        column.setComparator(order);
        getColumns().add(column);
        return column;
    }
}
