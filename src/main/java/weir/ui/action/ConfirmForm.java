package weir.ui.action;

import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import weir.model.Format;
import weir.ui.kit.Nodes;

/** What a person gives before an action runs: a reason and, where much is at stake, the count and a pace. */
final class ConfirmForm extends GridPane {
    private record Pace(double perSecond) {
        @Override
        public String toString() {
            return Double.isInfinite(perSecond)
                    ? "As fast as possible"
                    : Format.counted((long) perSecond, "job") + " a second";
        }
    }

    private static final int MIN_JOBS_TO_PACE = 10;

    private final TextField reason = new TextField();
    private final TextField count = new TextField();
    private final ComboBox<Pace> pace = new ComboBox<>();
    /** Zero if none has to be typed. */
    private final IntegerProperty wantedCount = new SimpleIntegerProperty();

    private final BooleanBinding complete = Bindings.createBooleanBinding(
            () -> !reason.getText().isBlank() && countIsRight(),
            reason.textProperty(),
            count.textProperty(),
            wantedCount);

    ConfirmForm() {
        getStyleClass().add("action-form");
        reason.setId("action-reason");
        reason.setPromptText("Required. A ticket number will do");
        // Enter moves on to the count, and confirms only once that has been typed.
        reason.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ENTER && !countIsRight()) {
                count.requestFocus();
                key.consume();
            }
        });
        setHgrow(reason, Priority.ALWAYS);
        row("Reason", reason);
        pace.getItems()
                .setAll(new Pace(Double.POSITIVE_INFINITY), new Pace(1000), new Pace(100), new Pace(10), new Pace(1));
        pace.getSelectionModel().selectFirst();
    }

    void askAbout(int jobs, boolean typeCount) {
        if (typeCount) {
            wantedCount.set(jobs);
            count.setId("action-count");
            count.setMaxWidth(140);
            row("Type " + Format.count(jobs) + " to confirm", count);
        }
        if (jobs >= MIN_JOBS_TO_PACE) {
            pace.setId("action-pace");
            row("Pace", pace);
        }
    }

    void focus() {
        reason.requestFocus();
    }

    BooleanBinding complete() {
        return complete;
    }

    String reason() {
        return reason.getText();
    }

    double perSecond() {
        return pace.getValue().perSecond();
    }

    /** With or without the separators that group its digits. */
    private boolean countIsRight() {
        return wantedCount.get() == 0
                || count.getText().replaceAll("[\\s\\p{Z},.'’]", "").equals(String.valueOf(wantedCount.get()));
    }

    private void row(String name, Node field) {
        Label label = Nodes.label(name);
        label.setLabelFor(field);
        label.setMinWidth(USE_PREF_SIZE);
        addRow(getRowCount(), label, field);
    }
}
