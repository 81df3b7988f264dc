package weir.ui.jobs;

import atlantafx.base.theme.Styles;
import java.time.Instant;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.controlsfx.control.textfield.CustomTextField;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.jobs.AttemptRange;
import weir.jobs.JobFilter;
import weir.jobs.SearchFilter;
import weir.jobs.TimeParser;
import weir.jobs.search.DimensionNames;
import weir.model.Capabilities;
import weir.model.Dimension;
import weir.model.Format;
import weir.model.JobState;
import weir.model.Spelling;
import weir.scan.Progress;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.Phrases;
import weir.ui.kit.QueueContext;
import weir.ui.kit.StateBadge;
import weir.ui.reading.JobTexts;
import weir.ui.reading.ProgressStrip;
import weir.ui.reading.ReadTask;

/** Edits a filter. Typed parts apply on Enter or when the field is left, and then show how they were understood. */
final class FilterBar extends VBox {
    private final QueueContext context;
    private final Consumer<JobFilter> onChange;
    private final ReadTask reading;
    private final ProgressStrip progress;
    private final Map<JobState, ToggleButton> states = new EnumMap<>(JobState.class);
    private final ToggleButton backlog = toggle("Backlog");
    private final ToggleButton expired = toggle("");
    /** Each field, with the text that stands for the filter in force. */
    private final Map<TextField, String> appliedTexts = new LinkedHashMap<>();

    private final Map<Dimension, TextField> dimensions = new EnumMap<>(Dimension.class);
    private final TextField attempt = field("Attempt", "e.g. 3+", 135);
    private final TextField since = field("Since", "e.g. 2h or tuesday", 205);
    private final TextField until = field("Until", "e.g. yesterday 09:00", 205);
    private final TextField error = field("Error", "contains…", 125);
    private final Button groupChip = chip(filter -> filter.withFailureGroup(null));
    private final Button searchChip = chip(filter -> filter.withKeys(List.of()).withSearched(null));
    private final Button clear;
    private final Label missing = Nodes.message("warn");
    private final Label problem = Nodes.message("bad");
    private final BooleanProperty applied = new SimpleBooleanProperty(true);
    private JobFilter filter = JobFilter.ALL;

    FilterBar(QueueContext context, Consumer<JobFilter> onChange, Node... beside) {
        super(8);
        this.context = context;
        this.onChange = onChange;
        this.reading = new ReadTask(context);
        this.progress = new ProgressStrip(reading, "", () -> show(filter));
        FlowPane switches = new FlowPane(6, 6);
        for (JobState state : JobState.values()) {
            ToggleButton button = toggle(state.title());
            button.setGraphic(Nodes.styled(new Region(), "dot", StateBadge.styleClass(state)));
            states.put(state, button);
            switches.getChildren().add(button);
        }
        FlowPane.setMargin(backlog, new Insets(0, 0, 0, 12));
        clear = Nodes.button("Clear filters", () -> choose(JobFilter.ALL), Styles.FLAT, Styles.SMALL);
        switches.getChildren().addAll(backlog, expired, groupChip, searchChip, clear);
        Dimension.filters().forEach(dimension -> dimensions.put(dimension, field(dimension.title(), "any", 215)));
        HBox fields = Nodes.row(6, dimensions.values().toArray(Node[]::new));
        fields.getChildren().addAll(attempt, since, until, Nodes.growing(error));
        fields.getChildren().addAll(beside);

        missing.setWrapText(false);
        Hint.whenTruncated(missing);
        getChildren().addAll(switches, fields, missing, problem, progress);
        show(JobFilter.ALL);
    }

    /** Offers only the filters that the queue has columns for. */
    void fitTo(Capabilities queue) {
        states.forEach((state, button) ->
                Nodes.setShown(button, state == JobState.OTHER || queue.states().contains(state)));
        Hint.set(backlog, "What a worker could claim now: " + queue.stuckBy().backlog() + ".");
        setTitle(expired, queue.stuckBy().label());
        Nodes.setShown(expired, queue.findsStuckJobs() || queue.states().contains(JobState.RUNNING));
        expired.setDisable(!queue.findsStuckJobs());
        dimensions.forEach((dimension, field) -> field.setDisable(!queue.slicesBy(dimension)));
        attempt.setDisable(!queue.countsAttempts());
        since.setDisable(!queue.knowsEnqueueTimes());
        until.setDisable(!queue.knowsEnqueueTimes());
        error.setDisable(!queue.keepsErrors());
    }

    JobFilter filter() {
        return filter;
    }

    /** False while the controls say something other than the filter in force: it is being read, or was refused. */
    ObservableValue<Boolean> applied() {
        return applied;
    }

    void choose(JobFilter wanted) {
        show(wanted);
        onChange.accept(wanted);
    }

    /** Puts the controls back to the filter in force, such as after the display zone has changed. */
    void show(JobFilter shown) {
        reading.cancel();
        filter = shown;
        states.forEach((state, button) -> button.setSelected(shown.states().contains(state)));
        backlog.setSelected(shown.backlog());
        expired.setSelected(shown.expiredLease());
        ZoneId zone = context.zone().getValue();
        dimensions.forEach((dimension, field) -> appliedTexts.put(field, Objects.toString(shown.name(dimension), "")));
        appliedTexts.put(
                attempt, shown.attempts() == null ? "" : shown.attempts().text());
        appliedTexts.put(since, JobTexts.time(shown.since(), zone));
        appliedTexts.put(until, JobTexts.time(shown.until(), zone));
        appliedTexts.put(error, Objects.toString(shown.errorText(), ""));
        appliedTexts.forEach((field, text) -> {
            if (!field.getText().equals(text)) {
                field.setText(text);
                // A long value shows its start, unless someone is typing at its end.
                field.positionCaret(field.isFocused() ? text.length() : 0);
            }
        });
        String pattern = shown.failureGroup();
        groupChip.setText(pattern == null || pattern.isEmpty() ? "No error recorded" : "Like: " + pattern);
        Nodes.setShown(groupChip, pattern != null);
        SearchFilter search = shown.searched();
        searchChip.setText(search == null ? Format.count(shown.keys().size()) + " found" : describe(search));
        Nodes.setShown(searchChip, search != null || !shown.keys().isEmpty());
        List<String> notFound = search == null ? List.of() : search.missing();
        missing.setText(
                notFound.isEmpty()
                        ? ""
                        : Format.count(notFound.size()) + " not found, and left out of any action: "
                                + Spelling.listed(notFound));
        Nodes.setShown(clear, !shown.equals(JobFilter.ALL));
        problem.setText("");
        applied.set(true);
    }

    private static String describe(SearchFilter search) {
        int terms = search.sought().size();
        return "Search: " + (terms == 1 ? search.sought().getFirst() : Format.count(terms) + " ids or names");
    }

    void stop() {
        if (reading.isRunning()) {
            show(filter);
        }
    }

    private void apply() {
        applied.set(false);
        JobFilter switched = filter.withBacklog(backlog.isSelected())
                .withExpiredLease(expired.isSelected())
                .withStates(states.entrySet().stream()
                        .filter(state -> state.getValue().isSelected())
                        .map(Map.Entry::getKey)
                        .toList())
                .withErrorText(
                        Spelling.isBlank(error.getText())
                                ? null
                                : error.getText().strip());
        Map<Dimension, String> names = new EnumMap<>(Dimension.class);
        dimensions.forEach((dimension, field) -> names.compute(dimension, (_, _) -> editedText(field)));
        progress.setActivity("Looking for the "
                + Phrases.joined(names.keySet().stream().map(Dimension::word).toList()) + "…");
        Typed typed = new Typed(names, editedText(attempt), editedText(since), editedText(until));
        ZoneId zone = context.zone().getValue();
        reading.start(
                run -> read(switched, typed, zone, run),
                this::choose,
                failure ->
                        problem.setText(failure.sentence() + " The list still shows " + filter.describe(zone) + "."));
    }

    /** The text of each field that was changed. The others are null, or not among the names. */
    private record Typed(
            Map<Dimension, String> names,
            @Nullable String attempt,
            @Nullable String since,
            @Nullable String until) {}

    private JobFilter read(JobFilter base, Typed typed, ZoneId zone, Progress run) {
        JobFilter read = base;
        if (typed.attempt() != null) {
            read = read.withAttempts(typed.attempt().isBlank() ? null : AttemptRange.parse(typed.attempt()));
        }
        read = read.withUntil(null)
                .withSince(time(typed.since(), base.since(), zone))
                .withUntil(time(typed.until(), base.until(), zone));
        for (Map.Entry<Dimension, String> name : typed.names().entrySet()) {
            DimensionNames stored = context.service().dimensionNames(name.getKey());
            read = read.with(name.getKey(), name.getValue().isBlank() ? null : stored.resolve(name.getValue(), run));
        }
        return read;
    }

    private @Nullable Instant time(@Nullable String typed, @Nullable Instant unchanged, ZoneId zone) {
        if (typed == null) {
            return unchanged;
        }
        return typed.isBlank()
                ? null
                : TimeParser.parse(typed, context.service().jobs().now(), zone);
    }

    private @Nullable String editedText(TextField field) {
        return field.getText().equals(appliedTexts.get(field)) ? null : field.getText();
    }

    private ToggleButton toggle(String title) {
        ToggleButton button = Nodes.styled(new ToggleButton(), Styles.SMALL, "filter-switch");
        setTitle(button, title);
        button.setOnAction(_ -> apply());
        return button;
    }

    private Button chip(UnaryOperator<JobFilter> without) {
        Button chip = Nodes.button("", () -> choose(without.apply(filter)), Styles.SMALL, "filter-chip");
        chip.setGraphic(Nodes.icon(Feather.X));
        chip.setMinWidth(0);
        chip.setMaxWidth(420);
        Hint.whenTruncated(chip);
        return chip;
    }

    private TextField field(String name, String examples, double width) {
        CustomTextField field = Nodes.styled(new CustomTextField(), "filter-field");
        field.setId("filter-" + name);
        field.setLeft(Nodes.label(name));
        field.setAccessibleText(name);
        field.textProperty().subscribe(text -> Hint.set(field, text.isEmpty() ? name + ": " + examples : text));
        field.promptTextProperty().bind(field.disableProperty().map(disabled -> disabled ? "no column" : examples));
        field.setPrefWidth(width);
        field.setOnAction(_ -> apply());
        field.focusedProperty().subscribe((_, focused) -> {
            if (!focused && editedText(field) != null) {
                apply();
            }
        });
        return field;
    }

    private static void setTitle(ToggleButton button, String title) {
        button.setText(title);
        button.setId("filter-" + title.replace(' ', '-'));
    }
}
