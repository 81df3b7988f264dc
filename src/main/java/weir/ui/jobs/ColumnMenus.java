package weir.ui.jobs;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import java.util.ArrayList;
import java.util.List;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TableColumn;
import javafx.scene.input.MouseEvent;
import org.kordamp.ikonli.feather.Feather;
import weir.jobs.JobRow;
import weir.ui.kit.Nodes;
import weir.ui.kit.Preferences;
import weir.ui.kit.Preferences.Column;
import weir.ui.reading.LiveColumn;
import weir.ui.reading.LiveRow;
import weir.ui.reading.LiveTable;

/**
 * The menus that sort the list and choose its columns. The columns' order, widths and visibility are saved for each
 * table.
 */
final class ColumnMenus {

    final MenuButton sortMenu = new MenuButton("Sort");
    final MenuButton columnMenu = new MenuButton();

    private final LiveTable<JobRow> table;
    private final Preferences preferences;
    private final String tableName;
    private final Runnable fit;
    private List<LiveColumn<JobRow>> columns = List.of();
    private List<Column> defaultLayout = List.of();
    private List<Column> layoutAtPress = List.of();

    /** @param fit shows the columns that suit the list and its width */
    ColumnMenus(LiveTable<JobRow> table, Preferences preferences, String tableName, Runnable fit) {
        this.fit = fit;
        this.table = table;
        this.preferences = preferences;
        this.tableName = tableName;
        sortMenu.setOnShowing(_ -> fillSortMenu());
        Nodes.control(sortMenu, "jobs-sort", "Sort the list (Ctrl+Shift+S). The same choice again reverses it.");
        columnMenu.setGraphic(Nodes.icon(Feather.COLUMNS));
        columnMenu.getStyleClass().addAll(Styles.BUTTON_ICON, Tweaks.NO_ARROW);
        columnMenu.setAccessibleText("Columns");
        columnMenu.setOnShowing(_ -> fillColumnMenu());
        Nodes.control(
                columnMenu, "jobs-columns", "Choose the columns. Drag a heading to move one, or its edge to widen it.");
        table.widthProperty().subscribe(this::fitUnlessChosen);
        // Widths also change with the window, so only a change between a mouse press and its release is saved.
        table.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> layoutAtPress = layout());
        table.addEventFilter(
                MouseEvent.MOUSE_RELEASED,
                _ -> Platform.runLater(() -> {
                    if (!layout().equals(layoutAtPress)) {
                        remember();
                    }
                }));
    }
    /** Gives the table these columns, arranged as the user left them. */
    void setColumns(List<LiveColumn<JobRow>> inDefaultOrder) {
        columns = inDefaultOrder;
        table.getColumns().setAll(columns);
        defaultLayout = layout();
        arrange(preferences.columns(tableName));
        fitUnlessChosen();
        fillSortMenu();
        fillColumnMenu();
    }

    private void fillSortMenu() {
        sortMenu.getItems().clear();
        for (TableColumn<LiveRow<JobRow>, ?> column : columns) {
            if (column.isSortable()) {
                MenuItem item = Nodes.menuItem(column.getText(), () -> sortBy(column));
                item.setGraphic(direction(column));
                sortMenu.getItems().add(item);
            }
        }
    }

    private Node direction(TableColumn<LiveRow<JobRow>, ?> column) {
        Node arrow = Nodes.icon(
                column.getSortType() == TableColumn.SortType.ASCENDING ? Feather.ARROW_UP : Feather.ARROW_DOWN);
        arrow.setOpacity(table.getSortOrder().contains(column) ? 1 : 0);
        return arrow;
    }

    private void sortBy(TableColumn<LiveRow<JobRow>, ?> column) {
        boolean reverse =
                table.getSortOrder().contains(column) && column.getSortType() == TableColumn.SortType.ASCENDING;
        column.setSortType(reverse ? TableColumn.SortType.DESCENDING : TableColumn.SortType.ASCENDING);
        table.getSortOrder().setAll(List.of(column));
        table.requestFocus();
    }

    private void fillColumnMenu() {
        columnMenu.getItems().clear();
        for (TableColumn<LiveRow<JobRow>, ?> column : columns) {
            CheckMenuItem item = new CheckMenuItem(column.getText());
            item.setSelected(column.isVisible());
            item.setDisable(table.getVisibleLeafColumns().equals(List.of(column)));
            item.setOnAction(_ -> {
                column.setVisible(item.isSelected());
                remember();
            });
            columnMenu.getItems().add(item);
        }
        MenuItem reset = Nodes.menuItem("Reset the columns", () -> {
            preferences.setColumns(tableName, List.of());
            arrange(defaultLayout);
            fitUnlessChosen();
        });
        columnMenu.getItems().addAll(new SeparatorMenuItem(), reset);
    }

    /** Until someone chooses the columns, they follow the filter and the room. */
    void fitUnlessChosen() {
        if (preferences.columns(tableName).isEmpty()) {
            fit.run();
        }
    }

    /** A column that is not among the wanted ones, as after a change of mapping, comes last, hidden. */
    private void arrange(List<Column> wanted) {
        List<TableColumn<LiveRow<JobRow>, ?>> rest = new ArrayList<>(columns);
        List<TableColumn<LiveRow<JobRow>, ?>> placed = new ArrayList<>();
        for (Column kept : wanted) {
            rest.stream()
                    .filter(column -> column.getText().equals(kept.title())
                            // Weir 0.2.0 saved the exact time under this title.
                            || (kept.title().equals("At") && column.getText().endsWith(" at")))
                    .findFirst()
                    .ifPresent(column -> {
                        column.setPrefWidth(kept.width());
                        column.setVisible(!kept.hidden());
                        rest.remove(column);
                        placed.add(column);
                    });
        }
        // A column that is new since the choice would crowd the chosen ones.
        rest.forEach(column -> column.setVisible(column.isVisible() && placed.isEmpty()));
        placed.addAll(rest);
        if (!placed.equals(table.getColumns())) {
            table.getColumns().setAll(placed);
        }
    }

    private void remember() {
        preferences.setColumns(tableName, layout());
    }

    private List<Column> layout() {
        return table.getColumns().stream()
                .map(column -> new Column(column.getText(), Math.rint(column.getWidth()), !column.isVisible()))
                .toList();
    }
}
