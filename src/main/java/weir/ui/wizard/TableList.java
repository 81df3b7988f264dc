package weir.ui.wizard;

import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import javafx.collections.FXCollections;
import javafx.collections.transformation.FilteredList;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import weir.db.catalog.Relation;
import weir.mapping.detect.RankedTable;
import weir.ui.kit.Nodes;

/** The database's tables, the most likely queue first. */
final class TableList extends VBox {
    private final ListView<RankedTable> list;
    private @Nullable Relation current;

    TableList(List<RankedTable> ranking, Consumer<Relation> chosen) {
        FilteredList<RankedTable> shown = new FilteredList<>(FXCollections.observableArrayList(ranking));
        TextField filter = new TextField();
        filter.setPromptText("Find a table");
        filter.setAccessibleText("Find a table");
        filter.textProperty()
                .subscribe(text -> shown.setPredicate(found -> found.table()
                        .fullName()
                        .toLowerCase(Locale.ROOT)
                        .contains(text.strip().toLowerCase(Locale.ROOT))));
        list = new ListView<>(shown);
        list.setId("tables");
        list.setAccessibleText("Tables");
        list.setCellFactory(_ -> new Cell());
        list.getSelectionModel().selectedItemProperty().subscribe(found -> {
            if (found != null && !found.table().equals(current)) {
                current = found.table();
                chosen.accept(found.table());
            }
        });
        getStyleClass().add("tables");
        getChildren().addAll(Nodes.label("Tables", "panel-title"), filter, Nodes.growing(list));
    }

    void select(Relation table) {
        list.getItems().stream()
                .filter(found -> found.table().equals(table))
                .findFirst()
                .ifPresent(list.getSelectionModel()::select);
        list.requestFocus();
    }

    private static final class Cell extends ListCell<RankedTable> {
        @Override
        protected void updateItem(@Nullable RankedTable found, boolean empty) {
            super.updateItem(found, empty);
            setPrefWidth(0);
            setAccessibleText(found == null ? null : found.table().fullName());
            setTooltip(found == null ? null : Nodes.tooltip(found.table().fullName() + ": " + found.why()));
            setGraphic(
                    found == null
                            ? null
                            : new VBox(
                                    Nodes.label(found.table().name(), "strong"),
                                    Nodes.label(
                                            found.standing().word() + " · "
                                                    + found.table().schema(),
                                            "small",
                                            found.standing() == RankedTable.Standing.QUEUE ? "good" : "muted")));
        }
    }
}
