package weir.ui.reading;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import weir.jobs.JobRow;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.StateBadge;

/** Builds tables whose rows are {@link LiveRow}s. */
public final class LiveTables {
    private static final double ROW_HEIGHT = 28;
    /** As in tables.css. */
    private static final double HEADING_HEIGHT = 30;

    private LiveTables() {}

    /** A table whose rows open on Enter and on a double click. The name is for screen readers. */
    public static <T> TableView<LiveRow<T>> table(String id, String name, Consumer<T> open) {
        TableView<LiveRow<T>> table = Nodes.styled(new TableView<>(), Styles.DENSE, "lines");
        table.setId(id);
        table.setAccessibleText(name);
        Nodes.addStylesheet(table, LiveTables.class, "tables.css");
        table.setFixedCellSize(ROW_HEIGHT);
        table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        table.setRowFactory(_ -> {
            TableRow<LiveRow<T>> row = new TableRow<>();
            row.opacityProperty()
                    .bind(row.itemProperty()
                            .flatMap(LiveRow::departed)
                            .map(departed -> departed ? 0.55 : 1)
                            .orElse(1.0));
            row.setOnMouseClicked(click -> {
                if (click.getClickCount() == 2 && click.getButton() == MouseButton.PRIMARY && !row.isEmpty()) {
                    open.accept(row.getItem().get());
                }
            });
            return row;
        });
        table.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            LiveRow<T> selected = table.getSelectionModel().getSelectedItem();
            if (key.getCode() == KeyCode.ENTER && selected != null) {
                key.consume();
                open.accept(selected.get());
            }
        });
        return table;
    }

    public static <T> void fill(TableView<LiveRow<T>> table, List<T> values) {
        table.getItems().setAll(values.stream().map(LiveRow::new).toList());
    }

    /** Makes a table just high enough for that many rows. */
    public static void showRows(TableView<?> table, int rows) {
        table.setPrefHeight(HEADING_HEIGHT + ROW_HEIGHT * rows + 2);
        table.setMinHeight(Region.USE_PREF_SIZE);
    }

    /** A column that takes a share of the spare width. */
    public static <T> TableColumn<LiveRow<T>, T> text(String title, double width, Function<T, @Nullable String> text) {
        return column(title, width, (cell, value) -> cell.setText(text.apply(value)));
    }

    /** A column that needs its width and no more. */
    public static <T> TableColumn<LiveRow<T>, T> narrow(TableColumn<LiveRow<T>, T> column) {
        column.setMinWidth(column.getPrefWidth());
        column.setMaxWidth(column.getPrefWidth() * 1.1);
        return column;
    }

    public static <T> TableColumn<LiveRow<T>, T> number(
            String title, double width, Function<T, @Nullable String> text) {
        TableColumn<LiveRow<T>, T> column = narrow(text(title, width, text));
        column.getStyleClass().addAll(Tweaks.ALIGN_RIGHT, "number");
        return column;
    }

    /** Defines what a column shows, in a tooltip on its heading. */
    public static <T> TableColumn<LiveRow<T>, T> explained(TableColumn<LiveRow<T>, T> column, String definition) {
        Tooltip tooltip = Nodes.tooltip(definition);
        // The heading is built with the skin, and again whenever the columns change.
        column.tableViewProperty().flatMap(Node::hoverProperty).subscribe(hovered -> {
            if (Boolean.TRUE.equals(hovered) && column.getStyleableNode() != null) {
                Tooltip.install(column.getStyleableNode(), tooltip);
            }
        });
        return column;
    }

    public static TableColumn<LiveRow<JobRow>, JobRow> state() {
        return narrow(column("State", 122, (cell, job) -> {
            StateBadge badge = cell.getGraphic() instanceof StateBadge kept ? kept : new StateBadge(job.state());
            badge.show(job.state(), job.stateText());
            Nodes.setTone(badge, job.leaseExpired() ? "warn" : "");
            cell.setGraphic(badge);
        }));
    }

    public static <T> TableColumn<LiveRow<T>, T> column(
            String title, double width, BiConsumer<TableCell<LiveRow<T>, T>, T> show) {
        TableColumn<LiveRow<T>, T> column = new TableColumn<>(title);
        column.setPrefWidth(width);
        column.setMinWidth(60);
        column.setSortable(false);
        column.setCellValueFactory(cell -> cell.getValue().value());
        column.setCellFactory(_ -> {
            TableCell<LiveRow<T>, T> cell = new TableCell<>() {
                @Override
                protected void updateItem(@Nullable T value, boolean empty) {
                    super.updateItem(value, empty);
                    if (empty || value == null) {
                        setText(null);
                        setGraphic(null);
                    } else {
                        show.accept(this, value);
                    }
                }
            };
            Hint.whenTruncated(cell);
            return cell;
        });
        return column;
    }
}
