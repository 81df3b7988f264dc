package weir.ui.document;

import java.util.ArrayList;
import java.util.List;
import java.util.SequencedMap;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import weir.ui.kit.Nodes;

/** Names beside values that can be selected and copied. A refresh touches only the values that have changed. */
final class NameValueGrid extends GridPane {
    private static final int MAX_LINE = 40;
    private static final int MAX_ROWS = 10;

    private final List<TextInputControl> values = new ArrayList<>();
    private List<String> layoutKeys = List.of();
    private List<String> texts = List.of();

    NameValueGrid() {
        super(12, 3);
        ColumnConstraints growing = new ColumnConstraints();
        growing.setHgrow(Priority.ALWAYS);
        getColumnConstraints().addAll(new ColumnConstraints(), growing);
    }

    void show(SequencedMap<String, String> facts) {
        List<String> wanted = facts.entrySet().stream()
                .map(fact -> fact.getKey() + rows(fact.getValue()))
                .toList();
        if (!wanted.equals(layoutKeys)) {
            layoutKeys = wanted;
            texts = List.of();
            getChildren().clear();
            values.clear();
            facts.forEach(this::addFact);
        }
        List<String> newTexts = List.copyOf(facts.values());
        for (int index = 0; index < newTexts.size(); index++) {
            if (texts.isEmpty() || !texts.get(index).equals(newTexts.get(index))) {
                values.get(index).setText(newTexts.get(index));
            }
        }
        texts = newTexts;
    }

    /** Selects part of the value at that index, which brings it into view. */
    void select(int index, int start, int end) {
        applyCss();
        layout();
        values.get(index).requestFocus();
        values.get(index).selectRange(end, start);
    }

    /** The rows of the text area that a value needs; zero if it fits beside its name. */
    private static int rows(String text) {
        return text.length() <= MAX_LINE && !text.contains("\n")
                ? 0
                : Math.min(
                        MAX_ROWS,
                        text.lines()
                                .mapToInt(line -> 1 + line.length() / (MAX_LINE + 10))
                                .sum());
    }

    private void addFact(String name, String text) {
        int row = getRowCount();
        Label label = Nodes.label(name, "muted");
        TextInputControl value;
        if (rows(text) == 0) {
            value = Nodes.styled(new TextField(), "fact");
            value.setFocusTraversable(false);
            label.setMinWidth(USE_PREF_SIZE);
            label.setMaxWidth(170);
            addRow(row, label, value);
        } else {
            TextArea area = Nodes.styled(new TextArea(), "mono", "long-fact");
            area.setWrapText(true);
            area.setPrefRowCount(rows(text));
            area.setMinHeight(USE_PREF_SIZE);
            value = area;
            add(label, 0, row, 2, 1);
            add(area, 0, row + 1, 2, 1);
        }
        value.setEditable(false);
        label.setLabelFor(value);

        values.add(value);
    }
}
