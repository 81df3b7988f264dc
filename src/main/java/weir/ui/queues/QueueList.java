package weir.ui.queues;

import atlantafx.base.controls.Spacer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import weir.mapping.NamedQueues;
import weir.ui.kit.DropDown;
import weir.ui.kit.Nodes;
import weir.ui.kit.PickList;
import weir.ui.kit.QueueContext;

/** A table's named queues with what waits in each, to choose one from. */
final class QueueList extends DropDown {
    static final String ALL = "Whole table";

    private record Choice(@Nullable String name, String waiting) {
        String label() {
            return Objects.requireNonNullElse(name, ALL);
        }
    }

    private final QueueContext context;

    private final @Nullable String current;

    private final TextField filter = new TextField();
    private final PickList<Choice> list = new PickList<>(32, 12, QueueList::draw, this::choose);
    private final Label restName = Nodes.label("");
    private final Label restWaiting = Nodes.unshrinkable("", "muted", "small");
    /** Under the list and not at its end, where 2,000 rows would hide it. */
    private final HBox rest = Nodes.styled(Nodes.row(12, restName, new Spacer(), restWaiting), "queue-rest");

    private final Label note = Nodes.message("muted", "small");

    private NamedQueues queues = NamedQueues.UNREAD;

    QueueList(QueueContext context) {
        this.context = context;

        current = context.description().namedQueue();

        filter.setPromptText("Find a queue");
        filter.setAccessibleText("Find a queue");
        filter.textProperty().subscribe((_, _) -> fill());
        list.setId("queue-list");
        VBox panel = Nodes.styled(new VBox(6, filter, list, rest, note), "queue-panel");
        panel.addEventFilter(KeyEvent.KEY_PRESSED, this::key);
        setPanel(panel, "queues.css");
        context.onClose(this::hide);
    }

    void open(Node button) {
        filter.clear();
        fill();
        note.setText("Counting…");
        showUnder(button);
        filter.requestFocus();
        Subscription reading = context.inBackground(
                context.service()::namedQueues,
                read -> {
                    queues = read;
                    fill();
                    note.setText(howToReachUnlisted());
                },
                failure -> note.setText(failure.sentence() + " Type a queue's name and press Enter."));
        setOnHidden(_ -> reading.unsubscribe());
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
        list.show(choices);
        list.select(
                typed.isEmpty() ? choices.stream().map(Choice::name).toList().indexOf(current) : 0);
    }

    private void key(KeyEvent key) {
        switch (key.getCode()) {
            case DOWN, UP -> list.step(key.getCode());
            case ENTER -> choose(list.getSelectionModel().getSelectedItem());
            default -> {
                return;
            }
        }
        key.consume();
    }

    private void choose(Choice choice) {
        hide();
        if (!Objects.equals(choice.name(), current)) {
            context.navigation().chooseQueue(choice.name());
        }
    }

    private static Region draw(Choice choice) {
        return Nodes.row(
                12, Nodes.label(choice.label()), new Spacer(), Nodes.unshrinkable(choice.waiting(), "muted", "small"));
    }
}
