package weir.ui.reading;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import weir.ui.kit.Nodes;

/** A table whose rows update in place, and open on Enter and on a double click. */
public final class LiveTable<T> extends TableView<LiveRow<T>> {
    private static final double ROW_HEIGHT = 28;
    /** As in tables.css. */
    private static final double HEADING_HEIGHT = 30;

    /** The name is for screen readers. */
    public LiveTable(String id, String name, Consumer<T> open) {
        setId(id);
        setAccessibleText(name);
        getStyleClass().addAll(Styles.DENSE, "lines");
        Nodes.addStylesheet(this, LiveTable.class, "tables.css");
        setFixedCellSize(ROW_HEIGHT);
        setColumnResizePolicy(CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        setRowFactory(_ -> {
            TableRow<LiveRow<T>> row = new TableRow<>();
            row.itemProperty()
                    .flatMap(LiveRow::departed)
                    .orElse(false)
                    .subscribe(gone -> row.setOpacity(gone ? 0.55 : 1));
            row.setOnMouseClicked(click -> {
                if (click.getClickCount() == 2 && click.getButton() == MouseButton.PRIMARY && !row.isEmpty()) {
                    open.accept(row.getItem().get());
                }
            });
            return row;
        });
        addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            LiveRow<T> selected = getSelectionModel().getSelectedItem();
            if (key.getCode() == KeyCode.ENTER && selected != null) {
                key.consume();
                open.accept(selected.get());
            }
        });
    }

    public void addColumn(LiveColumn<T> column) {
        getColumns().add(column);
    }

    public void fill(List<T> values) {
        getItems().setAll(values.stream().map(LiveRow::new).toList());
    }

    /** Makes the table just high enough for that many rows. */
    public void showRows(int rows) {
        setPrefHeight(HEADING_HEIGHT + ROW_HEIGHT * rows + 2);
        setMinHeight(USE_PREF_SIZE);
    }
}
