package weir.ui.capacity;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import org.jspecify.annotations.Nullable;
import weir.capacity.Burst;
import weir.capacity.CapacityReview;
import weir.report.BurstMeasure;
import weir.report.ReviewWording;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;

/** The bursts, sortable by each figure. The selected one is replayed. */
final class BurstTable extends TableView<Burst> {
    private static final int MAX_LENGTH_WITHOUT_TOOLTIP = 17;
    private static final int ROWS_ABOVE = 5;

    private ZoneId zone;
    private boolean updating;

    BurstTable(ZoneId zone, Consumer<Burst> chosen) {
        this.zone = zone;
        setId("bursts");
        setAccessibleText("Bursts");
        getStyleClass().addAll(Styles.DENSE, Tweaks.EDGE_TO_EDGE, "focus-ring");
        setColumnResizePolicy(CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        add(
                "Began",
                "When the backlog or the surge of arrivals began.",
                145,
                burst -> ReviewWording.moment(burst.from(), this.zone),
                Comparator.comparingLong(Burst::from));
        for (BurstMeasure measure : BurstMeasure.values()) {
            add(
                            measure.heading(),
                            measure.definition() + " ≥ marks a burst that the record cuts off.",
                            Math.max(95, 35 + 7 * measure.heading().length()),
                            measure::text,
                            Comparator.comparingDouble(measure::of))
                    .getStyleClass()
                    .add(Tweaks.ALIGN_RIGHT);
        }
        add(
                        "Tenants",
                        "The three with the largest shares of the time that jobs spent waiting.",
                        160,
                        ReviewWording::tenants,
                        Comparator.comparing(ReviewWording::tenants))
                .setPrefWidth(700);
        add(
                        "Record",
                        "Empty if Weir watched the whole burst. Reconstructed is worked out from the table's timestamps;"
                                + " unseen is outside the record; old jobs were requeued or fell due.",
                        130,
                        ReviewWording::remark,
                        Comparator.comparing(ReviewWording::remark))
                .setPrefWidth(280);
        getSelectionModel().selectedItemProperty().subscribe((_, burst) -> {
            if (burst != null && !updating) {
                chosen.accept(burst);
            }
        });
    }

    void show(CapacityReview review) {
        updating = true;
        zone = review.zone();
        getItems().setAll(review.bursts());
        sort();
        refresh();
        updating = false;
    }

    /** Selects a burst without reporting it as the user's choice. */
    void select(@Nullable Burst burst) {
        if (burst != null && !burst.equals(getSelectionModel().getSelectedItem())) {
            scrollTo(Math.max(0, getItems().indexOf(burst) - ROWS_ABOVE));
        }
        updating = true;
        getSelectionModel().select(burst);
        updating = false;
    }

    private TableColumn<Burst, Burst> add(
            String name, String definition, int width, Function<Burst, String> text, Comparator<Burst> order) {
        TableColumn<Burst, Burst> column = new TableColumn<>(name);
        column.setPrefWidth(width);
        column.setMinWidth(width);
        column.setComparator(order);
        column.setCellValueFactory(cell -> new SimpleObjectProperty<>(cell.getValue()));
        column.setCellFactory(_ -> new TableCell<>() {
            @Override
            protected void updateItem(@Nullable Burst burst, boolean empty) {
                super.updateItem(burst, empty);
                setText(burst == null ? null : text.apply(burst));
                setTooltip(
                        burst != null && getText().length() > MAX_LENGTH_WITHOUT_TOOLTIP
                                ? Nodes.tooltip(getText())
                                : null);
            }
        });
        getColumns().add(column);
        // The heading is built with the skin.
        hoverProperty().subscribe(() -> {
            if (column.getStyleableNode() != null) {
                Hint.set(column.getStyleableNode(), definition);
            }
        });
        return column;
    }
}
