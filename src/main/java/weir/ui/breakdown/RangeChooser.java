package weir.ui.breakdown;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.event.ActionEvent;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import weir.jobs.TimeParser;
import weir.model.UsageException;
import weir.scale.TimeRange;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

/** Chooses between the live numbers and a recorded range. */
final class RangeChooser extends MenuButton {
    /** A range that ends at that time or, with none, follows the present. */
    record Choice(String title, Duration length, @Nullable Instant end) {
        Instant to(Instant now) {
            return end == null || end.isAfter(now) ? now : end;
        }

        Instant from(Instant now) {
            return (end == null ? now : end).minus(length);
        }
    }

    static final Choice LIVE = new Choice("Live", Duration.ZERO, null);

    private static final List<Choice> USUAL = List.of(
            LIVE,
            new Choice("Last 15 minutes", Duration.ofMinutes(15), null),
            new Choice("Last hour", Duration.ofHours(1), null),
            new Choice("Last 24 hours", Duration.ofDays(1), null),
            new Choice("Last 7 days", Duration.ofDays(7), null),
            new Choice("Last 30 days", Duration.ofDays(30), null));

    final ObjectProperty<Choice> chosen = new SimpleObjectProperty<>(LIVE);

    private final QueueContext context;

    RangeChooser(QueueContext context) {
        this.context = context;
        Nodes.control(
                this, "breakdown-range", "A recorded range can also be chosen by dragging over an Overview chart.");
        textProperty().bind(chosen.map(Choice::title));
        USUAL.forEach(choice -> getItems().add(Nodes.menuItem(choice.title(), () -> chosen.set(choice))));
        getItems().add(Nodes.menuItem("From … to …", this::ask));
    }

    void choose(TimeRange range) {
        chosen.set(new Choice(
                range.describe(context.zone().getValue()),
                Duration.ofMillis(range.length()),
                Instant.ofEpochMilli(range.to())));
    }

    private void ask() {
        TextField from = new TextField();
        TextField to = new TextField("now");
        from.setId("range-from");
        from.setPromptText("Such as 2h, 09:00 or yesterday 14:30");
        from.setPrefColumnCount(26);
        from.setAccessibleText("From");
        to.setAccessibleText("To");
        Label problem = Nodes.message("bad");
        problem.maxWidthProperty().bind(from.widthProperty());
        Dialog<ButtonType> dialog = Nodes.dialog(
                getScene().getWindow(),
                "A recorded range",
                new VBox(6, Nodes.label("From"), from, Nodes.label("To"), to, problem),
                ButtonType.OK,
                ButtonType.CANCEL);
        dialog.getDialogPane().lookupButton(ButtonType.OK).addEventFilter(ActionEvent.ACTION, pressed -> {
            Instant now = context.snapshot().getValue().at();
            ZoneId zone = context.zone().getValue();
            try {
                choose(TimeParser.range(from.getText(), to.getText(), now, zone));
            } catch (UsageException wrong) {
                pressed.consume();
                problem.setText(wrong.getMessage());
                problem.getScene().getWindow().sizeToScene();
            }
        });
        dialog.show();
        from.requestFocus();
    }
}
