package weir.ui.wizard;

import java.util.List;
import java.util.function.Consumer;
import javafx.collections.FXCollections;
import javafx.collections.transformation.FilteredList;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;
import weir.db.catalog.Relation;
import weir.mapping.detect.RankedTable;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.PickList;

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
                .subscribe(text -> shown.setPredicate(
                        found -> Strings.CI.contains(found.table().fullName(), text.strip())));
        list = new ListView<>(shown);
        list.setAccessibleText("Tables");
        list.setCellFactory(_ -> PickList.cell(TableList::draw, _ -> {}));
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

    private static Region draw(RankedTable found) {
        Relation table = found.table();
        String tone = found.standing() == RankedTable.Standing.QUEUE ? "good" : "muted";
        Label standing = Nodes.label(found.standing().word() + " · " + table.schema(), "small", tone);
        VBox lines = new VBox(Nodes.label(table.name(), "strong"), standing);
        lines.setAccessibleText(table.fullName());
        Hint.set(lines, table.fullName() + ": " + found.why());
        return lines;
    }
}
