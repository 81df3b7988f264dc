package weir.ui.queues;

import atlantafx.base.controls.Spacer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.stage.Popup;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import weir.mapping.NamedQueues;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

/** A table's named queues with what waits in each, to choose one from. */
final class QueueList extends Popup {
    static final String ALL = "Whole table";

    private static final double ROW_HEIGHT = 32;
    private static final int ROWS_SHOWN = 12;

    private record Choice(@Nullable String name, String waiting) {
        String label() {
            return Objects.requireNonNullElse(name, ALL);
        }
    }

    private final QueueContext context;
    private final Consumer<@Nullable String> reopen;
    private final @Nullable String current;

    private final TextField filter = new TextField();
    private final ListView<Choice> list = new ListView<>();
    private final Label restName = Nodes.label("");
    private final Label restWaiting = Nodes.unshrinkable("", "muted", "small");
    /** Under the list and not at its end, where 2,000 rows would hide it. */
    private final HBox rest = Nodes.styled(Nodes.row(12, restName, new Spacer(), restWaiting), "queue-rest");

    private final Label note = Nodes.message("muted", "small");

    private NamedQueues queues = NamedQueues.UNREAD;

    QueueList(QueueContext context, Consumer<@Nullable String> reopen) {
        this.context = context;
        this.reopen = reopen;
        current = context.description().namedQueue();

        filter.setPromptText("Find a queue");
        filter.setAccessibleText("Find a queue");
        filter.textProperty().subscribe((_, _) -> fill());
        list.setId("queue-list");
        list.setFixedCellSize(ROW_HEIGHT);
        list.setFocusTraversable(false);
        list.setCellFactory(_ -> new Cell());
        VBox panel = Nodes.styled(new VBox(6, filter, list, rest, note), "queue-panel");
        Nodes.addStylesheet(panel, QueueList.class, "queues.css");
        panel.addEventFilter(KeyEvent.KEY_PRESSED, this::key);
        getContent().add(panel);
        setAutoHide(true);
    }

    void showUnder(Node button) {
        fill();
        note.setText("Counting…");
        Bounds bounds = button.localToScreen(button.getLayoutBounds());
        show(button, bounds.getMinX(), bounds.getMaxY() + 4);
        filter.requestFocus();
        Subscription reading = context.inBackground(
                context.service()::namedQueues,
                read -> {
                    queues = read;
                    fill();
                    note.setText(howToReachUnlisted());
                },
                failure -> note.setText(failure.sentence() + " Type a queue's name and press Enter."));
        Subscription closing = context.closed().subscribe(this::hide);
        setOnHidden(_ -> reading.and(closing).unsubscribe());
    }

    private String howToReachUnlisted() {
        if (!queues.complete()) {
            return NamedQueues.INCOMPLETE + " Type its name and press Enter.";
        }
        return queues.names().size() > queues.entries().size()
                ? "The longest are listed. Type a name to find any other."
                : "";
    }

    private void fill() {
        String typed = filter.getText().strip();
        String part = typed.toLowerCase(Locale.ROOT);
        List<Choice> choices = new ArrayList<>();
        queues.entries().forEach(entry -> choices.add(new Choice(entry.name(), entry.describe())));
        NamedQueues.Rest others = queues.rest();
        if (others != null) {
            restName.setText(others.total().name());
            restWaiting.setText(others.total().describe());
            for (String name : others.names()) {
                if (name.equals(current)) {
                    choices.addFirst(new Choice(name, "open now"));
                } else if (!typed.isEmpty()) {
                    choices.add(new Choice(name, "open it for its counts"));
                }
            }
        }
        Nodes.setShown(rest, others != null && typed.isEmpty());
        choices.removeIf(choice -> !choice.label().toLowerCase(Locale.ROOT).contains(part));
        // A name that is typed in full comes before the longer ones that hold it.
        choices.sort(Comparator.comparing(choice -> !choice.label().equalsIgnoreCase(typed)));
        if (typed.isEmpty()) {
            choices.addFirst(new Choice(null, ""));
        } else if (choices.isEmpty()
                || (!queues.complete() && !choices.getFirst().label().equalsIgnoreCase(typed))) {
            choices.add(new Choice(typed, queues.complete() ? "no jobs seen" : "not listed"));
        }
        list.getItems().setAll(choices);
        list.setPrefHeight(Math.min(ROWS_SHOWN, choices.size()) * ROW_HEIGHT + 4);
        select(typed.isEmpty() ? choices.stream().map(Choice::name).toList().indexOf(current) : 0);
    }

    private void key(KeyEvent key) {
        switch (key.getCode()) {
            case DOWN, UP ->
                select(list.getSelectionModel().getSelectedIndex() + (key.getCode() == KeyCode.UP ? -1 : 1));
            case ENTER -> choose(list.getSelectionModel().getSelectedItem());
            default -> {
                return;
            }
        }
        key.consume();
    }

    private void select(int index) {
        int within = Math.clamp(index, 0, list.getItems().size() - 1);
        list.getSelectionModel().select(within);
        list.scrollTo(Math.max(0, within - ROWS_SHOWN / 2));
    }

    private void choose(Choice choice) {
        hide();
        if (!Objects.equals(choice.name(), current)) {
            reopen.accept(choice.name());
        }
    }

    private final class Cell extends ListCell<Choice> {
        private final Label name = Nodes.label("");
        private final Label waiting = Nodes.unshrinkable("", "muted", "small");
        private final HBox row = Nodes.row(12, name, new Spacer(), waiting);

        Cell() {

            row.prefWidthProperty().bind(widthProperty().subtract(24));
            setPrefWidth(0);
            setOnMouseClicked(_ -> {
                if (!isEmpty()) {
                    choose(getItem());
                }
            });
        }

        @Override
        protected void updateItem(@Nullable Choice choice, boolean empty) {
            super.updateItem(choice, empty);
            setGraphic(choice == null ? null : row);
            if (choice != null) {
                name.setText(choice.label());
                waiting.setText(choice.waiting());
            }
        }
    }
}
