package weir.ui.wizard;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.TextArea;
import weir.db.catalog.Relation;
import weir.mapping.detect.Guess;
import weir.mapping.detect.Proposal;
import weir.mapping.detect.sample.RowSample;
import weir.model.Field;
import weir.ui.kit.Nodes;

/** The wizard's tabs with the table's latest rows, and the SQL that actions would run. */
final class EvidencePane extends TabPane {
    private final TableView<Map<String, String>> rows = Nodes.styled(new TableView<>(), "dense");
    private final TextArea sql = Nodes.code("", "The SQL of each action");

    EvidencePane() {
        getStyleClass().add("evidence");
        setTabClosingPolicy(TabClosingPolicy.UNAVAILABLE);
        rows.setPlaceholder(Nodes.label("No rows", "muted"));
        rows.setAccessibleText("Sample rows");
        setAccessibleText("Evidence");
        getTabs().addAll(List.of(new Tab("Sample rows", rows), new Tab("SQL of actions", sql)));
    }

    void clear() {
        rows.getColumns().clear();
        rows.getItems().clear();
        sql.clear();
    }

    void showRows(Proposal proposal, RowSample sample) {
        if (rows.getColumns().isEmpty()) {
            Guess<String> state = proposal.columns().get(Field.STATE);
            proposal.table().columns().stream()
                    .map(Relation.Column::name)
                    .sorted(Comparator.comparing(name -> state == null || !name.equals(state.value())))
                    .forEach(this::addColumn);
        }
        if (!rows.getItems().equals(sample.rows())) {
            rows.getItems().setAll(sample.rows());
        }
    }

    private void addColumn(String name) {
        TableColumn<Map<String, String>, String> column = new TableColumn<>(name);
        column.setSortable(false);
        column.setCellValueFactory(
                cell -> new SimpleStringProperty(cell.getValue().getOrDefault(name, "")));
        rows.getColumns().add(column);
    }

    void showActions(String text) {
        sql.setText(text);
    }

    void showSql() {
        getSelectionModel().selectLast();
    }
}
