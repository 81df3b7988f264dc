package weir.ui.jobs;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import java.time.Instant;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.jobs.AttemptRange;
import weir.jobs.ErrorGroups;
import weir.jobs.FilterSql;
import weir.jobs.JobFilter;
import weir.jobs.SearchFilter;
import weir.jobs.TimeParser;
import weir.jobs.search.DimensionNames;
import weir.model.Capabilities;
import weir.model.Dimension;
import weir.model.Field;
import weir.model.Format;
import weir.model.JobState;
import weir.model.Spelling;
import weir.scan.Progress;
import weir.service.QueueDescription;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.Phrases;
import weir.ui.kit.QueueContext;
import weir.ui.kit.StateBadge;
import weir.ui.reading.FilterField;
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
    private final ToggleButton expired = toggle("Stuck");
    private final Map<Dimension, FilterField> dimensions = new EnumMap<>(Dimension.class);
    private final Map<Field, FilterField> texts = new EnumMap<>(Field.class);
    private final FilterField attempt = new FilterField("Attempt", "e.g. 3+", 135, this::apply);
    private final ComboBox<Boolean> byFinish =
            Nodes.choice(List.of(false, true), finish -> finish ? "Finished" : "Enqueued");
    private final FilterField since = new FilterField("Since", "e.g. 2h or tuesday", 205, this::apply);
    private final FilterField until = new FilterField("Until", "e.g. yesterday 09:00", 205, this::apply);
    private final Button groupChip =
            chip(filter -> filter.withFailureGroups(List.of()).withAlternatives(List.of()));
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
        HBox fields = Nodes.row(6);
        for (Dimension dimension : Dimension.values()) {
            FilterField field = new FilterField(dimension.title(), "any", 200, this::apply);
            dimensions.put(dimension, field.suggesting(context, dimension.field()));
            fields.getChildren().add(Nodes.growing(field));
        }
        for (Field column : JobFilter.TEXT_FIELDS) {
            boolean file = column == Field.FILE_NAME;
            FilterField field =
                    new FilterField(Format.capital(column.word().replace('_', ' ')), "contains…", 220, this::apply);
            texts.put(column, file ? field.suggesting(context, column) : field);
            fields.getChildren().add(Nodes.growing(field));
        }
        Nodes.control(byFinish, "filter-time", "Which of a job's times Since and Until go by.");
        byFinish.setAccessibleText("Time to filter by");
        byFinish.setOnAction(_ -> {
            if (byFinish.getValue() != filter.byFinish()) {
                apply();
            }
        });
        HBox times = Nodes.row(6, attempt, byFinish, since, until, new Spacer());
        times.getChildren().addAll(beside);
        Hint.whenTruncated(searchChip);
        missing.setWrapText(false);
        Hint.whenTruncated(missing);
        getChildren().addAll(switches, fields, times, missing, problem, progress);
        show(JobFilter.ALL);
    }

    /** Offers only the filters that the queue has columns for. */
    void fitTo(Capabilities queue) {
        states.forEach((state, button) ->
                Nodes.setShown(button, state == JobState.OTHER || queue.states().contains(state)));
        Hint.set(backlog, "What a worker could claim now: " + queue.stuckBy().backlog() + ".");
        Hint.set(
                expired,
                "Running jobs whose worker has probably died: "
                        + queue.stuckBy().label().toLowerCase(Locale.ROOT) + ".");
        Nodes.setShown(expired, queue.findsStuckJobs() || queue.states().contains(JobState.RUNNING));
        expired.setDisable(!queue.findsStuckJobs());
        showNames(filter);
        texts.forEach((column, field) -> Nodes.setShown(field, FilterSql.canLookIn(queue, column)));
        Nodes.setShown(attempt, queue.countsAttempts());
        List.of(byFinish, since, until)
                .forEach(part -> Nodes.setShown(part, queue.knowsEnqueueTimes() || queue.knowsFinishTimes()));
        byFinish.setDisable(!queue.knowsFinishTimes());
    }

    JobFilter filter() {
        return filter;
    }

    /** False while the controls say something other than the filter in force: it is being read, or was refused. */
    ObservableValue<Boolean> applied() {
        return applied;
    }

    /** The filter keeps to what every screen is narrowed to. */
    void choose(JobFilter wanted) {
        show(wanted.within(context.navigation().narrowing().getValue()));
        onChange.accept(filter);
    }

    /** Puts the controls back to the filter in force, such as after the display zone has changed. */
    void show(JobFilter shown) {
        reading.cancel();
        filter = shown;
        states.forEach((state, button) -> button.setSelected(shown.states().contains(state)));
        backlog.setSelected(shown.backlog());
        expired.setSelected(shown.expiredLease());
        ZoneId zone = context.zone().getValue();
        Map<Dimension, String> narrowing = context.navigation().narrowing().getValue();
        showNames(shown);
        texts.forEach((column, field) -> field.show(shown.texts().get(column)));
        attempt.show(shown.attempts() == null ? null : shown.attempts().text());
        byFinish.setValue(shown.byFinish());
        since.show(JobTexts.time(shown.since(), zone));
        until.show(JobTexts.time(shown.until(), zone));
        groupChip.setText(describeGroups(shown));
        Nodes.setShown(groupChip, !groupChip.getText().isEmpty());
        Hint.set(groupChip, Format.capital(shown.describe(zone)) + ".");
        SearchFilter search = shown.searched();
        searchChip.setText(search == null ? Format.count(shown.keys().size()) + " found" : describe(search));
        Nodes.setShown(searchChip, search != null || !shown.keys().isEmpty());
        List<String> notFound = search == null ? List.of() : search.missing();
        missing.setText(
                notFound.isEmpty()
                        ? ""
                        : Format.count(notFound.size()) + " not found, and left out of any action: "
                                + Spelling.listed(notFound));
        Nodes.setShown(clear, !shown.equals(JobFilter.ALL.within(narrowing)));
        problem.setText("");
        applied.set(true);
    }

    /** A name that the whole window keeps to has no field. */
    private void showNames(JobFilter shown) {
        QueueDescription queue = context.description();
        dimensions.forEach((dimension, field) -> {
            field.show(shown.name(dimension));
            boolean fixed = context.navigation().narrowing().getValue().containsKey(dimension)
                    || (dimension == Dimension.QUEUE && queue.namedQueue() != null && shown.name(dimension) == null);
            Nodes.setShown(field, queue.capabilities().slicesBy(dimension) && !fixed);
        });
    }

    private static String describeGroups(JobFilter filter) {
        if (!filter.alternatives().isEmpty()) {
            return "Chosen failures";
        }
        int groups = filter.failureGroups().size();
        if (groups != 1) {
            return groups == 0 ? "" : groups + " failure groups";
        }
        String name = filter.failureGroups().iterator().next();
        return name.isEmpty() ? "No error recorded" : "Like: " + ErrorGroups.title(name);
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
        JobFilter switched = switched();
        Map<Dimension, String> names = new EnumMap<>(Dimension.class);
        dimensions.forEach((dimension, field) -> names.compute(dimension, (_, _) -> field.edited()));
        progress.setActivity("Looking for the "
                + Phrases.joined(names.keySet().stream().map(Dimension::word).toList()) + "…");
        Typed typed = new Typed(names, attempt.edited(), since.edited(), until.edited());
        ZoneId zone = context.zone().getValue();
        reading.start(
                run -> read(switched, typed, zone, run),
                this::choose,
                failure ->
                        problem.setText(failure.sentence() + " The list still shows " + filter.describe(zone) + "."));
    }

    /** The filter with those parts of the controls that need no database to read. */
    private JobFilter switched() {
        JobFilter switched = filter.withBacklog(backlog.isSelected())
                .withExpiredLease(expired.isSelected())
                .withByFinish(byFinish.getValue())
                .withStates(states.entrySet().stream()
                        .filter(state -> state.getValue().isSelected())
                        .map(Map.Entry::getKey)
                        .toList());
        for (Map.Entry<Field, FilterField> text : texts.entrySet()) {
            String typed = text.getValue().getText();
            switched = switched.withText(text.getKey(), Spelling.isBlank(typed) ? null : typed.strip());
        }
        return switched;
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

    private ToggleButton toggle(String title) {
        ToggleButton button = Nodes.styled(new ToggleButton(title), Styles.SMALL, "filter-switch");
        button.setId("filter-" + title);
        button.setOnAction(_ -> apply());
        return button;
    }

    private Button chip(UnaryOperator<JobFilter> without) {
        Button chip = Nodes.button("", () -> choose(without.apply(filter)), Styles.SMALL, "filter-chip");
        chip.setGraphic(Nodes.icon(Feather.X));
        chip.setMinWidth(0);
        chip.setMaxWidth(420);

        return chip;
    }
}
