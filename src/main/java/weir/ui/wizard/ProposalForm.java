package weir.ui.wizard;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import org.jspecify.annotations.Nullable;
import weir.mapping.detect.Guess;
import weir.mapping.detect.Proposal;
import weir.mapping.detect.StateMeaning;
import weir.mapping.detect.TableEvidence;
import weir.model.Answers;
import weir.model.Answers.Setting;
import weir.model.Count;
import weir.model.Delivery;
import weir.model.Field;
import weir.model.Format;
import weir.model.JobState;
import weir.ui.kit.Nodes;
import weir.ui.kit.Phrases;

/**
 * The wizard's form: a row for each part of the proposed mapping, with a control to correct it, how sure the guess is,
 * and why.
 */
final class ProposalForm extends GridPane {
    private static final String NONE = "(none)";

    private final Consumer<UnaryOperator<Answers>> answer;
    private final Map<String, Label> counts = new HashMap<>();
    private final List<Node> unsure = new ArrayList<>();
    private boolean statesAreColumns;

    ProposalForm(Consumer<UnaryOperator<Answers>> answer) {
        this.answer = answer;
        getStyleClass().add("proposal-form");
        getColumnConstraints()
                .addAll(
                        new ColumnConstraints(USE_PREF_SIZE, USE_COMPUTED_SIZE, USE_PREF_SIZE),
                        new ColumnConstraints(150),
                        new ColumnConstraints(48));
    }

    void clear() {
        getChildren().clear();
        counts.clear();
        unsure.clear();
    }

    Optional<Node> firstUnsure() {
        return unsure.stream().findFirst();
    }

    /** @param kept the parts of the mapping file that stay as they are */
    void show(Proposal proposal, List<String> payloadKeys, List<String> kept) {
        Node focused = getScene() == null ? null : getScene().getFocusOwner();
        String focus = focused != null && equals(focused.getParent()) ? focused.getId() : null;
        clear();
        statesAreColumns = proposal.isMarked();
        addStates(proposal);
        if (!proposal.settings().isEmpty()) {
            heading("Times and actions");
        }
        proposal.settings().forEach((setting, guess) -> addSetting(proposal, setting, guess));
        heading("Columns");
        for (Field field : Proposal.FIELDS) {
            Guess<String> guess = proposal.columns().get(field);
            List<String> choices = new ArrayList<>(proposal.choices(field, payloadKeys));
            choices.addFirst(NONE);
            Consumer<String> set =
                    column -> answer.accept(answers -> answers.with(field, column.equals(NONE) ? "" : column));
            if (kept.contains("jobs.columns." + field.word())) {
                row(field.word(), choice(choices, "(as in the file)", set), null);
            } else {
                row(field.word(), choice(choices, guess == null ? NONE : guess.value(), set), guess);
            }
        }
        if (!proposal.companions().isEmpty()) {
            heading("Tables beside it");
        }
        proposal.companions().forEach((part, guess) -> row(part, Nodes.paragraph(guess.value()), guess));
        getChildren().stream()
                .filter(node -> focus != null && focus.equals(node.getId()))
                .forEach(Node::requestFocus);
    }

    private void addStates(Proposal proposal) {
        heading(statesAreColumns ? "States, by the column that is set" : "States");
        List<String> words = Stream.of(JobState.values()).map(JobState::word).toList();
        for (StateMeaning meaning : proposal.meanings()) {
            boolean unknown = meaning.finding().isUnsure() && meaning.state() == JobState.OTHER;
            Consumer<String> set =
                    word -> answer.accept(answers -> answers.with(meaning.value(), JobState.parse(word)));
            Label name = row(
                    meaning.value(),
                    choice(words, unknown ? "" : meaning.state().word(), set),
                    meaning.finding());
            Label count = Nodes.unshrinkable("", "muted", "small");
            name.setGraphic(count);
            name.getStyleClass().add("state-value");
            counts.put(meaning.value(), count);
        }
        if (!statesAreColumns) {
            Consumer<String> add = value -> answer.accept(answers -> answers.with(value, JobState.OTHER));
            row("Another value", text("", "Not in any row now", add), null);
        }
    }

    private void addSetting(Proposal proposal, Setting setting, Guess<String> guess) {
        Consumer<String> set = text -> answer.accept(answers -> answers.with(setting, text));
        String value = guess.value();
        switch (setting) {
            case ZONE -> row("Time zone", text(value, "Europe/Paris", set), guess);
            case STUCK_AFTER -> row("Stuck after", text(value, "Never; or 15m", set), guess);
            case STUCK_SINCE -> row("Timed from", choice(proposal.choices(Field.STARTED_AT), value, set), guess);
            case CLAIM_ORDER -> row("Claim order", text(value, "priority desc, ready_at", set), guess);
            case DELIVERY ->
                row(
                        "Delivery",
                        choice(Stream.of(Delivery.values()).map(Delivery::word).toList(), value, set),
                        guess);
            case RETRY_TO -> {
                List<String> queued = proposal.meanings().stream()
                        .filter(meaning -> meaning.state() == JobState.QUEUED)
                        .map(StateMeaning::value)
                        .toList();
                row("A retry writes", choice(queued, value, set), guess);
            }
        }
    }

    void count(TableEvidence.Glance glance) {
        counts.forEach((value, label) -> {
            Count count = glance.counts().get(value);
            if (count == null || count.value() == 0) {
                String none = glance.whole() ? "no rows" : "none sampled";
                label.setText(statesAreColumns ? "" : none);
            } else {
                label.setText(count.exact() ? Format.counted(count.value(), "row") : Format.count(count) + " rows");
            }
        });
    }

    void forgetCounts() {
        counts.values().forEach(label -> label.setText(""));
    }

    private void heading(String text) {
        add(Nodes.label(text, "panel-title", "section"), 0, getRowCount(), 4, 1);
    }

    private Label row(String name, Control control, @Nullable Guess<?> guess) {
        int row = getRowCount();
        Label label = Nodes.paragraph(Phrases.withoutEmoji(name));
        label.setMinWidth(120);
        label.setMaxWidth(240);
        label.setLabelFor(control);
        control.setId("part-" + name.replace(' ', '-'));
        control.setMaxWidth(Double.MAX_VALUE);
        addRow(row, label, control);
        if (guess != null) {
            control.setAccessibleHelp(guess.why());
            if (guess.isUnsure()) {
                unsure.add(control);
            }
            String sureTone = guess.certainty() == Guess.Certainty.LIKELY ? "muted" : "good";
            String tone = guess.isUnsure() ? "warn" : sureTone;
            add(Nodes.label(guess.certainty().word(), "small", "strong", tone), 2, row);
            add(Nodes.paragraph(guess.why(), "small", "muted"), 3, row);
        }
        return label;
    }

    /**
     * Arrow keys and Space open the list, and the choice is reported only as it closes, since each answer rebuilds the
     * form.
     */
    private static ComboBox<String> choice(List<String> choices, String value, Consumer<String> chosen) {
        ComboBox<String> box = Nodes.styled(new ComboBox<>(), Styles.SMALL);
        box.getItems().setAll(choices);
        box.setPromptText("Choose");
        box.setValue(value.isEmpty() ? null : value);
        Runnable changed = () -> {
            if (!box.isShowing()
                    && !Objects.requireNonNullElse(box.getValue(), value).equals(value)) {
                chosen.accept(box.getValue());
            }
        };
        box.setOnAction(_ -> changed.run());
        box.setOnHidden(_ -> changed.run());
        box.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (!box.isShowing()
                    && Set.of(KeyCode.UP, KeyCode.DOWN, KeyCode.SPACE).contains(key.getCode())) {
                key.consume();
                box.show();
            }
        });
        return box;
    }

    private static TextField text(String value, String prompt, Consumer<String> typed) {
        TextField field = Nodes.styled(new TextField(value), Styles.SMALL);
        field.setPromptText(prompt);
        Runnable commit = () -> {
            if (field.getParent() != null && !field.getText().strip().equals(value)) {
                typed.accept(field.getText().strip());
            }
        };
        field.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER) {
                commit.run();
            }
        });
        field.focusedProperty().subscribe((_, focused) -> {
            if (!focused) {
                commit.run();
            }
        });
        return field;
    }
}
