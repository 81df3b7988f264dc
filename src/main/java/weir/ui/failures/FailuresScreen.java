package weir.ui.failures;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javafx.collections.FXCollections;
import javafx.collections.ListChangeListener;
import javafx.geometry.Side;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.util.Subscription;
import org.controlsfx.control.MasterDetailPane;
import org.controlsfx.control.SegmentedButton;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.jobs.JobFilter;
import weir.jobs.failures.FailureGroup;
import weir.jobs.failures.FailureGroups;
import weir.model.Capabilities;
import weir.model.Format;
import weir.model.JobState;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.Placeholder;
import weir.ui.kit.QueueContext;
import weir.ui.kit.Screen;
import weir.ui.reading.JobTexts;
import weir.ui.reading.LinkCopier;
import weir.ui.reading.LiveRow;
import weir.ui.reading.LiveTable;
import weir.ui.reading.ProgressStrip;
import weir.ui.reading.ReadTask;
import weir.ui.reading.ReadTask.Urgency;

/** The Failures tab. A refresh changes counts in place and adds new groups at the end; reloading sorts them again. */
public final class FailuresScreen extends Screen {
    private static final Duration MIN_READ_INTERVAL = Duration.ofSeconds(5);

    private static final double LEAST_DETAIL_HEIGHT = 225;

    private final ReadTask loading;
    private final ReadTask refreshing;
    private final LiveTable<FailureGroup> table;
    private final GroupPane detail;
    private final MasterDetailPane split;
    private final Label total = Nodes.unshrinkable("", "failures-total");
    private final Label asOf = Nodes.label("", "muted");
    private final Label readFailure = Nodes.message("bad");
    private final SegmentedButton spans = new SegmentedButton(
            span("Last hour", Duration.ofHours(1)),
            span("24 hours", Duration.ofDays(1)),
            span("7 days", Duration.ofDays(7)),
            span("Any time", null));
    private @Nullable Duration span;
    private JobFilter scope = JobFilter.ALL;
    private Instant readAt = Instant.EPOCH;
    private long ungrouped;
    private long startedNanos;
    private boolean loaded;
    private boolean stopped;

    private record Read(JobFilter scope, Instant at, FailureGroups.Report report) {}

    public FailuresScreen(QueueContext context) {
        super(context, "failures.css", "screen");
        loading = new ReadTask(context);
        refreshing = new ReadTask(context);
        table = new LiveTable<>(
                "failure-groups",
                "Failure groups",
                group -> context.navigation().showJobs(group.filter()));
        detail = new GroupPane(context, () -> refresh(Urgency.AWAITED));
        split = new MasterDetailPane(Side.BOTTOM, table, detail, false);
        split.setAnimated(false);
        split.setFocusTraversable(false);
        // In a low window the groups get the room, since they are what someone chooses from.
        split.heightProperty()
                .subscribe(height -> split.setDividerPosition(
                        Math.clamp(1 - LEAST_DETAIL_HEIGHT / Math.max(1, height.doubleValue()), 0.4, 0.55)));
        Button reload = Nodes.button(
                Feather.REFRESH_CW,
                "Reload",
                "Read and sort the groups again (F5). Their counts update by themselves.",
                this::load,
                Styles.FLAT);
        spans.getButtons().getLast().setSelected(true);
        spans.setMinWidth(USE_PREF_SIZE);
        Hint.whenTruncated(asOf);
        fitToQueue();
        context.onMappingChanged(this::fitToQueue);
        HBox header = Nodes.row(12, total, asOf, new Spacer(), Nodes.unshrinkable("Enqueued", "muted"), spans, reload);
        getChildren()
                .addAll(
                        header,
                        new ProgressStrip(loading, "Reading failures…", this::stop),
                        readFailure,
                        Nodes.growing(split));
        Nodes.onKey(this, "F5", this::load);
        table.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        table.getSelectionModel().getSelectedItems().addListener((ListChangeListener<LiveRow<FailureGroup>>)
                _ -> showSelected());
        context.navigation().narrowing().subscribe((_, _) -> {
            loaded = false;
            stopped = false;
            if (getScene() != null) {
                load();
            }
        });
        detail.actions.installShortcuts(table);
        context.zone().subscribe((_, _) -> {
            if (loaded) {
                asOf.setText(asOf());
            }
        });
    }

    @Override
    public Subscription shown() {
        if (!loaded && !stopped) {
            load();
        }
        Nodes.focus(this, table);
        return Subscription.combine(
                context.snapshot().subscribe((_, _) -> tick()), loading::cancel, refreshing::cancel);
    }

    private void fitToQueue() {
        table.getColumns().setAll(GroupColumns.of(context.capabilities(), () -> readAt));
        detail.buildColumns(context);
        spans.setDisable(!context.capabilities().knowsEnqueueTimes());
    }

    private ToggleButton span(String name, @Nullable Duration length) {
        ToggleButton button = new ToggleButton(name);
        button.setOnAction(_ -> {
            button.setSelected(true);
            span = length;
            load();
        });
        return button;
    }

    private void tick() {
        if (!stopped
                && loading.isDue()
                && refreshing.isDue()
                && System.nanoTime() - startedNanos > MIN_READ_INTERVAL.toNanos()) {
            if (loaded) {
                refresh(Urgency.ROUTINE);
            } else {
                readFromScratch();
            }
        }
    }

    private void load() {
        table.setPlaceholder(Placeholder.loading("Reading failures…"));
        readFromScratch();
    }

    /** Leaves the placeholder, so that an error stays in view while Weir tries again. */
    private void readFromScratch() {
        refreshing.cancel();
        loaded = false;
        stopped = false;
        startedNanos = System.nanoTime();
        clear();
        Duration length = span;
        JobFilter narrowed =
                JobFilter.ALL.within(context.navigation().narrowing().getValue());
        loading.start(
                run -> {
                    Instant now = context.service().jobs().now();
                    JobFilter within = narrowed.withSince(length == null ? null : now.minus(length));
                    Consumer<Read> partial = run.latest(read -> show(read, false));
                    FailureGroups.Report report = context.service()
                            .failures(within, run, soFar -> partial.accept(new Read(within, now, soFar)));
                    return new Read(within, now, report);
                },
                read -> {
                    loaded = true;
                    show(read, true);
                    sort();
                },
                failure -> {
                    clear();
                    table.setPlaceholder(Placeholder.error("The failures could not be read", failure.sentence())
                            .withButton("Try again", this::load));
                });
    }

    private void clear() {
        table.getItems().clear();
        total.setText("");
        asOf.setText("");
        readFailure.setText("");
    }

    private void refresh(Urgency urgency) {
        if (!loaded) {
            return;
        }
        startedNanos = System.nanoTime();
        JobFilter within = scope;
        refreshing.start(
                urgency,
                run -> new Read(
                        within,
                        context.service().jobs().now(),
                        context.service().failures(within, run, _ -> {})),
                read -> show(read, true),
                failure -> readFailure.setText("These groups are as last read. " + failure.sentence()));
    }

    private void stop() {
        stopped = true;
        asOf.setText("stopped early, so the counts are too low");
        table.setPlaceholder(Placeholder.empty(Feather.PAUSE, "Stopped before any failure was found", "")
                .withButton("Read again", this::load));
    }

    private void show(Read read, boolean whole) {
        scope = read.scope();
        readAt = read.at();
        Map<JobFilter, FailureGroup> groups = new LinkedHashMap<>();
        read.report().groups().forEach(group -> groups.put(group.filter(), group));
        for (LiveRow<FailureGroup> row : table.getItems()) {
            FailureGroup group = groups.remove(row.get().filter());
            row.departed().set(group == null);
            row.value().set(group == null ? row.get().emptied() : group);
        }
        table.getItems().addAll(groups.values().stream().map(LiveRow::new).toList());
        ungrouped = read.report().ungrouped();
        total.setText((whole ? "" : "At least ")
                + Format.counted(read.report().stopped(), failedWords() + " job")
                + (read.report().waiting() == 0
                        ? ""
                        : ", " + Format.count(read.report().waiting()) + " to be tried again"));
        asOf.setText(whole ? asOf() : "");
        readFailure.setText("");
        if (whole) {
            table.setPlaceholder(noGroups());
            if (table.getSelectionModel().isEmpty()) {
                sort();
                table.getSelectionModel().selectFirst();
            }
        }
        showSelected();
    }

    private String failedWords() {
        return context.capabilities().states().contains(JobState.PARTIAL) ? "failed or partial" : "failed";
    }

    private String asOf() {
        ZoneId zone = context.zone().getValue();
        return (scope.since() == null ? "as of " : "enqueued " + JobTexts.time(scope.since(), zone) + " to ")
                + JobTexts.time(readAt, zone)
                + (ungrouped == 0 ? "" : ", " + Format.count(ungrouped) + " of them in groups beyond those listed");
    }

    private Placeholder noGroups() {
        Capabilities queue = context.capabilities();
        if (!queue.states().contains(JobState.FAILED) && !queue.countsAttempts()) {
            return Placeholder.empty(
                    Feather.HELP_CIRCLE,
                    "Failures are not recorded",
                    "This table has no failed state and no attempt column.");
        }
        String none = scope.withSince(null).describe(ZoneOffset.UTC).replaceFirst("(all )?jobs", "No job")
                + (span == null ? "" : " enqueued in this time") + " is " + failedWords();
        return Placeholder.empty(Feather.CHECK_CIRCLE, "No failures now", none + ", and none keeps losing its worker.");
    }

    private void sort() {
        FXCollections.sort(table.getItems(), Comparator.comparing(LiveRow::get, FailureGroup.WORST_FIRST));
    }

    private void showSelected() {
        List<LiveRow<FailureGroup>> rows = table.getSelectionModel().getSelectedItems();
        split.setShowDetailNode(!rows.isEmpty());
        detail.show(rows.stream()
                .filter(row -> !row.departed().get())
                .map(LiveRow::get)
                .toList());
    }

    @Override
    public void copyLink() {
        JobFilter selected = detail.filter();
        if (selected == null) {
            super.copyLink();
        } else {
            new LinkCopier(context).list(selected);
        }
    }
}
