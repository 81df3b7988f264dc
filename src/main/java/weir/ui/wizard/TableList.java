package weir.ui.wizard;

import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import javafx.collections.FXCollections;
import javafx.collections.transformation.FilteredList;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import weir.detect.Candidate;
import weir.detect.Table;
import weir.ui.kit.Parts;

/** The database's tables, the most likely queue first. */
final class TableList extends VBox {
    private final ListView<Candidate> list;
    private @Nullable Table current;

    TableList(List<Candidate> ranking, Consumer<Table> chosen) {
        FilteredList<Candidate> shown = new FilteredList<>(FXCollections.observableArrayList(ranking));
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
        setVgrow(list, Priority.ALWAYS);
        getStyleClass().add("tables");
        getChildren().addAll(Parts.label("Tables", "panel-title"), filter, list);
    }

    void select(Table table) {
        list.getItems().stream()
                .filter(found -> found.table().equals(table))
                .findFirst()
                .ifPresent(list.getSelectionModel()::select);
        list.requestFocus();
    }

    private static final class Cell extends ListCell<Candidate> {
        @Override
        protected void updateItem(@Nullable Candidate found, boolean empty) {
            super.updateItem(found, empty);
            setPrefWidth(0);
            setAccessibleText(found == null ? null : found.table().fullName());
            setTooltip(found == null ? null : Parts.tooltip(found.table().fullName() + ": " + found.why()));
            setGraphic(
                    found == null
                            ? null
                            : new VBox(
                                    Parts.label(found.table().name(), "strong"),
                                    Parts.label(
                                            found.standing().word() + " · "
                                                    + found.table().schema(),
                                            "small",
                                            found.standing() == Candidate.Standing.QUEUE ? "good" : "muted")));
        }
    }
}
