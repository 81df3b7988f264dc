package weir.ui.queues;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import weir.jobs.search.KnownNames;
import weir.mapping.NamedQueues;
import weir.model.BreakdownRow;
import weir.model.Dimension;
import weir.model.Format;
import weir.scan.Progress;
import weir.ui.kit.DropDown;
import weir.ui.kit.ErrorMessage;
import weir.ui.kit.Nodes;
import weir.ui.kit.PickList;
import weir.ui.kit.QueueContext;

/** A table's named queues, kinds or tenants with what waits in each, to choose one from. */
final class QueueList extends DropDown {
    static final String ALL = "Whole table";

    private static final int MAX_NAMES = 2000;

    /** A line is drawn again only if its choice differs, so the label is part of it. */
    private record Choice(@Nullable String name, String label, String waiting) {
        Choice(@Nullable String name, String waiting) {
            this(name, Objects.requireNonNullElse(name, ALL), waiting);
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

    private final HBox tabs = new HBox(4);
    private final ObjectProperty<Dimension> by = new SimpleObjectProperty<>(Dimension.QUEUE);
    private NamedQueues queues = NamedQueues.UNREAD;
    private List<String> names = List.of();
    private Subscription reading = Subscription.EMPTY;

    QueueList(QueueContext context) {
        this.context = context;

        current = context.description().namedQueue();

        filter.promptTextProperty().bind(by.map(dimension -> "Find a " + dimension.word()));
        filter.accessibleTextProperty().bind(filter.promptTextProperty());
        setOnHidden(_ -> reading.unsubscribe());
        filter.textProperty().subscribe((_, _) -> fill());
        list.setId("queue-list");
        VBox panel = Nodes.styled(new VBox(6, tabs, filter, list, rest, note), "queue-panel");
        panel.addEventFilter(KeyEvent.KEY_PRESSED, this::key);
        setPanel(panel, "queues.css");
        context.onClose(this::hide);
    }

    /** Those that the window can be narrowed by. A worker's jobs are its own only while they run. */
    static List<Dimension> dimensions(QueueContext context) {
        return Dimension.of(context.capabilities()).stream()
                .filter(dimension -> dimension != Dimension.WORKER)
                .toList();
    }

    void open(Node button) {
        List<Dimension> offered = dimensions(context);
        tabs.getChildren().setAll(offered.stream().map(this::tab).toList());
        Nodes.setShown(tabs, offered.size() > 1);
        showUnder(button);
        show(offered.contains(by.get()) ? by.get() : offered.getFirst());
    }

    private Node tab(Dimension dimension) {
        ToggleButton tab = Nodes.styled(new ToggleButton(dimension.title()), Styles.SMALL);
        tab.setId("narrow-by-" + dimension.word());
        tab.setUserData(dimension);
        tab.setOnAction(_ -> show(dimension));
        return tab;
    }

    private void show(Dimension dimension) {
        by.set(dimension);
        tabs.getChildren().forEach(tab -> ((ToggleButton) tab).setSelected(tab.getUserData() == dimension));
        names = List.of();
        filter.clear();
        fill();
        note.setText("Counting…");
        filter.requestFocus();
        reading.unsubscribe();
        Consumer<ErrorMessage> failed = failure -> note.setText(failure.sentence() + " Type a name and press Enter.");
        reading = dimension == Dimension.QUEUE
                ? context.inBackground(
                        context.service()::namedQueues,
                        read -> {
                            queues = read;
                            fill();
                            note.setText(howToReachUnlisted());
                        },
                        failed)
                : context.inBackground(
                        () -> context.service().knownNames(dimension.field(), Progress.NONE),
                        read -> {
                            names = read;
                            fill();
                            note.setText("One with no recent job may be missing. Type its name and press Enter.");
                        },
                        failed);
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
        if (by.get() == Dimension.QUEUE) {
            fillQueues(typed);
        } else {
            fillNames(typed);
        }
    }

    /** Those with the most waiting come first, or for a typed text those that fit it best. */
    private void fillNames(String typed) {
        Map<String, String> waiting = new LinkedHashMap<>();
        for (BreakdownRow row : BreakdownRow.of(context.snapshot().getValue(), by.get(), MAX_NAMES)) {
            if (row.name() != null) {
                waiting.put(row.name(), Format.count(row.backlog()) + " waiting");
            }
        }
        names.stream().sorted().forEach(name -> waiting.putIfAbsent(name, ""));
        List<Choice> choices = new ArrayList<>(
                typed.isEmpty() ? List.of(new Choice(null, "All " + by.get().word() + "s", "")) : List.of());
        (typed.isEmpty() ? waiting.keySet() : new KnownNames(waiting.keySet()).holding(typed))
                .forEach(name -> choices.add(new Choice(name, waiting.getOrDefault(name, ""))));
        if (!typed.isEmpty() && !waiting.containsKey(typed)) {
            choices.add(new Choice(typed, "as typed"));
        }
        Nodes.setShown(rest, false);
        list.show(choices);
        String chosen = context.navigation().narrowing().getValue().get(by.get());
        list.select(
                typed.isEmpty() ? choices.stream().map(Choice::name).toList().indexOf(chosen) : 0);
    }

    private void fillQueues(String typed) {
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
        if (by.get() != Dimension.QUEUE || !Objects.equals(choice.name(), current)) {
            context.navigation().narrow(by.get(), choice.name());
        }
    }

    private static Region draw(Choice choice) {
        return Nodes.row(
                12, Nodes.label(choice.label()), new Spacer(), Nodes.unshrinkable(choice.waiting(), "muted", "small"));
    }
}
