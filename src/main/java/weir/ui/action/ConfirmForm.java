package weir.ui.action;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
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
import org.jspecify.annotations.Nullable;
import weir.action.rules.ActionRequest;
import weir.model.Durations;
import weir.model.Format;
import weir.service.Confirmation;
import weir.ui.kit.Nodes;

/** What a person gives before an action runs: a reason and, where much is at stake, the count and a pace. */
final class ConfirmForm extends GridPane {

    private static final int MIN_JOBS_TO_PACE = 10;
    private static final List<String> HOLD_LENGTHS = List.of(
            "5 minutes",
            "15 minutes",
            "30 minutes",
            "1 hour",
            "2 hours",
            "4 hours",
            "8 hours",
            "1 day",
            "3 days",
            "7 days");

    private final TextField reason = new TextField();
    private final TextField count = new TextField();
    private final ComboBox<Double> pace = Nodes.choice(
            List.of(Double.POSITIVE_INFINITY, 1000.0, 100.0, 10.0, 1.0),
            rate -> rate.isInfinite() ? "As fast as possible" : Format.counted(rate.longValue(), "job") + " a second");
    /** Zero if none has to be typed. */
    private final IntegerProperty wantedCount = new SimpleIntegerProperty();

    private final BooleanBinding complete = Bindings.createBooleanBinding(
            () -> !reason.getText().isBlank() && countIsRight(),
            reason.textProperty(),
            count.textProperty(),
            wantedCount);

    /** The first children, which do not depend on the preview. */
    private int lastingNodes;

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
        lastingNodes = getChildren().size();
    }

    /** Tells the listener of each length that is chosen after the usual one. */
    void askHoldLength(Consumer<Duration> chosen) {
        ComboBox<String> length = Nodes.choice(HOLD_LENGTHS, words -> words);
        length.setId("action-hold-for");
        HOLD_LENGTHS.stream()
                .filter(words -> Durations.parse(words).equals(ActionRequest.USUAL_HOLD))
                .forEach(length::setValue);
        length.valueProperty().subscribe((_, now) -> chosen.accept(Durations.parse(now)));
        row("Hold for", length);
        lastingNodes = getChildren().size();
    }

    /** Replaces the questions about any earlier preview. */
    void askAbout(int jobs, boolean typeCount) {
        getChildren().remove(lastingNodes, getChildren().size());
        wantedCount.set(typeCount ? jobs : 0);
        count.clear();
        if (typeCount) {
            count.setMaxWidth(140);
            row("Type " + Format.count(jobs) + " to confirm", count);
        }
        if (jobs >= MIN_JOBS_TO_PACE) {
            row("Pace", pace);
        }
    }

    void focus() {
        reason.requestFocus();
    }

    BooleanBinding complete() {
        return complete;
    }

    Confirmation confirmation() {
        return new Confirmation(Confirmation.Front.WINDOW, reason.getText(), typedCount());
    }

    double perSecond() {
        return pace.getValue();
    }

    /** Only keeps the button disabled meanwhile. The service checks the count for itself. */
    private boolean countIsRight() {
        return wantedCount.get() == 0 || Objects.equals(typedCount(), wantedCount.get());
    }

    /** With or without the separators that group its digits. Null if it is no number. */
    private @Nullable Integer typedCount() {
        String digits = count.getText().replaceAll("[\\s\\p{Z},.'’]", "");
        return digits.matches("[1-9]\\d{0,8}") ? Integer.valueOf(digits) : null;
    }

    private void row(String name, Node field) {
        Label label = Nodes.unshrinkable(name);
        label.setLabelFor(field);
        addRow(getRowCount(), label, field);
    }
}
