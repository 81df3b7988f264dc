package weir.ui.failures;

import atlantafx.base.controls.Spacer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.action.rules.ActionTarget;
import weir.action.rules.JobStatus;
import weir.jobs.JobFilter;
import weir.jobs.JobRow;
import weir.jobs.failures.FailureGroup;
import weir.jobs.failures.FailureGroups;
import weir.model.Capabilities;
import weir.model.Dimension;
import weir.model.Format;
import weir.model.JobState;
import weir.ui.action.ActionBar;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.Placeholder;
import weir.ui.kit.QueueContext;
import weir.ui.reading.JobTexts;
import weir.ui.reading.LiveColumn;
import weir.ui.reading.LiveRow;
import weir.ui.reading.LiveTable;

/**
 * The selected failure groups: who is hit, the latest jobs with their own errors, and the actions on all of their jobs.
 */
final class GroupPane extends VBox {
    private static final int MAX_NAMES = 6;
    private static final int MAX_LATEST = 50;

    final ActionBar actions;

    private final Label title = Nodes.label("", "strong");
    private final Label about = Nodes.label("", "muted");
    private final Label targetLabel = Nodes.unshrinkable("");
    private final Button list;
    private final LiveTable<JobRow> latest;
    private @Nullable JobFilter filter;

    GroupPane(QueueContext context, Runnable acted) {
        super(6);
        setId("failure-group");
        actions = new ActionBar(context, acted);
        list = Nodes.button("List the jobs", () -> {
            if (filter != null) {
                context.navigation().showJobs(filter);
            }
        });
        latest = new LiveTable<>(
                "failure-jobs",
                "The group's latest jobs",
                job -> context.navigation().showJob(job.key()));
        HBox buttons = Nodes.row(10, targetLabel, actions, new Spacer(), list);

        getChildren().addAll(title, about, Nodes.growing(latest), buttons);
        latest.setPrefHeight(0);
        context.zone().subscribe((_, _) -> latest.refresh());
        Hint.whenTruncated(title);
        Hint.whenTruncated(about);
        latest.setPlaceholder(Placeholder.empty(
                Feather.CHECK_CIRCLE, "They have all moved on", "Reload (F5) drops the empty group."));
    }

    /** What tells who is hit, and by which work. */
    static List<Dimension> dimensions(Capabilities queue) {
        return Dimension.filtersOf(queue).stream()
                .filter(dimension -> dimension != Dimension.WORKER)
                .toList();
    }

    /** Selects the jobs that the buttons act on; null if there are none. */
    @Nullable
    JobFilter filter() {
        return filter;
    }

    /** For the latest jobs: those that the queue has. */
    void buildColumns(QueueContext context) {
        Capabilities queue = context.capabilities();
        latest.getColumns().clear();
        latest.addColumn(LiveColumn.text("Latest jobs", 240, JobTexts::name));
        for (Dimension dimension : dimensions(queue)) {
            latest.addColumn(LiveColumn.text(dimension.title(), 170, job -> job.name(dimension)));
        }
        latest.addColumn(LiveColumn.state());
        if (queue.keepsErrors()) {
            latest.addColumn(LiveColumn.text("Error", 360, JobRow::errorLine));
        }
        latest.addColumn(LiveColumn.number("Attempt", 80, JobTexts::attempt));
        if (queue.knowsEnqueueTimes() || queue.knowsFinishTimes()) {
            latest.addColumn(LiveColumn.narrow(
                    "Seen",
                    160,
                    job -> JobTexts.time(
                            FailureGroups.seenAt(job), context.zone().getValue())));
        }
    }

    /** @param groups the selected ones that still have jobs */
    void show(List<FailureGroup> groups) {
        JobFilter before = filter;
        filter = groups.isEmpty() ? null : FailureGroup.filterOf(groups);
        list.setDisable(filter == null);
        if (filter == null) {
            title.setText("No job is in this group any more");
            about.setText("");
            targetLabel.setText("");
            latest.getItems().clear();
            actions.setTarget(null, List.of());
            return;
        }
        boolean one = groups.size() == 1;
        title.setText(groups.stream().map(FailureGroup::title).collect(Collectors.joining("  ·  ")));
        String warning = groups.stream().anyMatch(group -> group.killedWorkers() || group.killsWorkers())
                ? "The worker died, so a retry may kill another.  ·  "
                : "";
        about.setText(
                one && groups.getFirst().killsWorkers()
                        ? "These record no error, since the worker dies first. Cancelling them spares the next worker."
                        : warning + about(groups));
        targetLabel.setText((one ? "This group, " : groups.size() + " groups, ")
                + Format.counted(sum(groups, FailureGroup::count), "job") + ":");
        showLatest(
                groups.stream()
                        .flatMap(group -> group.latest().stream())
                        .sorted(FailureGroups.NEWEST_FIRST)
                        .limit(MAX_LATEST)
                        .toList(),
                filter.equals(before));
        actions.setTarget(
                new ActionTarget.Matching(filter),
                groups.stream().flatMap(group -> statuses(group).stream()).toList());
    }

    private void showLatest(List<JobRow> jobs, boolean sameGroups) {
        // Someone who has picked a row is reading this table, so it holds still.
        if (sameGroups && latest.getSelectionModel().getSelectedIndex() >= 0) {
            for (LiveRow<JobRow> row : latest.getItems()) {
                Optional<JobRow> now = jobs.stream()
                        .filter(job -> job.key().equals(row.get().key()))
                        .findFirst();
                now.ifPresent(row.value()::set);
                row.departed().set(now.isEmpty());
            }
        } else {
            latest.fill(jobs);
            if (!sameGroups) {
                latest.scrollTo(0);
            }
        }
    }

    private static List<JobStatus> statuses(FailureGroup group) {
        if (group.killsWorkers()) {
            return List.of(new JobStatus(JobState.RUNNING, true, null));
        }
        if (group.isWaiting()) {
            return List.of(new JobStatus(JobState.QUEUED, false, null));
        }
        return Stream.of(JobState.PARTIAL, JobState.FAILED)
                .filter(state -> state == JobState.PARTIAL ? group.partial() > 0 : group.partial() < group.count())
                .map(state -> new JobStatus(state, false, null))
                .toList();
    }

    private static long sum(List<FailureGroup> groups, ToLongFunction<FailureGroup> jobs) {
        return groups.stream().mapToLong(jobs).sum();
    }

    private static String about(List<FailureGroup> groups) {
        Map<String, Long> byState = new TreeMap<>();
        for (FailureGroup group : groups) {
            String state = group.killsWorkers() ? "stuck" : group.isWaiting() ? "waiting" : "failed";
            byState.merge(state, group.count() - group.partial(), Long::sum);
            byState.merge("partial", group.partial(), Long::sum);
        }
        return byState.entrySet().stream()
                        .filter(state -> state.getValue() > 0)
                        .map(state -> Format.count(state.getValue()) + " " + state.getKey())
                        .collect(Collectors.joining(", "))
                + Dimension.ofDocuments().stream()
                        .map(dimension -> breakdown(groups, dimension))
                        .collect(Collectors.joining());
    }

    private static String breakdown(List<FailureGroup> groups, Dimension dimension) {
        List<Map.Entry<String, Long>> counts = groups.stream()
                .flatMap(group -> group.countsBy(dimension).stream())
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Long::sum, TreeMap::new))
                .entrySet()
                .stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .toList();
        String named = counts.stream()
                .limit(MAX_NAMES)
                .map(count -> count.getKey() + " (" + Format.count(count.getValue()) + ")")
                .collect(Collectors.joining(", "));
        int others = counts.size() - MAX_NAMES;
        return (named.isEmpty() ? "" : "  ·  " + named)
                + (others > 0 ? " and " + Format.counted(others, "more " + dimension.word()) : "");
    }
}
