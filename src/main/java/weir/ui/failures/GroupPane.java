package weir.ui.failures;

import atlantafx.base.controls.Spacer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
 * The selected failure group: its tenants, its latest jobs with their own errors, and the actions on all of its jobs.
 */
final class GroupPane extends VBox {
    private static final int MAX_NAMES = 6;

    final ActionBar actions;

    private final Label title = Nodes.label("", "strong");
    private final Label about = Nodes.label("", "muted");
    private final Label targetLabel = Nodes.unshrinkable("");
    private final Button list;
    private final LiveTable<JobRow> latest;
    private @Nullable FailureGroup group;

    GroupPane(QueueContext context, Runnable acted) {
        super(6);
        setId("failure-group");
        actions = new ActionBar(context, acted);
        list = Nodes.button("List its jobs", () -> {
            if (group != null) {
                context.navigation().showJobs(group.filter());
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

    /** For the latest jobs: those that the queue has. */
    void buildColumns(QueueContext context) {
        Capabilities queue = context.capabilities();
        latest.getColumns().clear();
        latest.addColumn(LiveColumn.text("Latest jobs", 240, JobTexts::name));
        for (Dimension dimension : Dimension.ofDocuments(queue)) {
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

    /** @param shown null if no group is selected or the selected one has no jobs left */
    void show(@Nullable FailureGroup shown) {
        boolean same = group != null && shown != null && group.filter().equals(shown.filter());
        group = shown;
        list.setDisable(shown == null);
        if (shown == null) {
            title.setText("No job is in this group any more");
            about.setText("");
            targetLabel.setText("");
            latest.getItems().clear();
            actions.setTarget(null, List.of());
            return;
        }
        title.setText(shown.title());
        String warning = shown.killedWorkers() ? "The worker died, so a retry may kill another.  ·  " : "";
        about.setText(
                shown.killsWorkers()
                        ? "These record no error, since the worker dies first. Cancelling them spares the next worker."
                        : warning + about(shown));
        targetLabel.setText("This group, " + Format.counted(shown.count(), "job") + ":");
        // Someone who has picked a row is reading this table, so it holds still.
        if (same && latest.getSelectionModel().getSelectedIndex() >= 0) {
            for (LiveRow<JobRow> row : latest.getItems()) {
                Optional<JobRow> now = shown.latest().stream()
                        .filter(job -> job.key().equals(row.get().key()))
                        .findFirst();
                now.ifPresent(row.value()::set);
                row.departed().set(now.isEmpty());
            }
        } else {
            latest.fill(shown.latest());
            if (!same) {
                latest.scrollTo(0);
            }
        }
        actions.setTarget(new ActionTarget.Matching(shown.filter()), statuses(shown));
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

    private static String about(FailureGroup group) {
        return Format.count(group.count() - group.partial())
                + (group.isWaiting() ? " waiting" : " failed")
                + (group.partial() == 0 ? "" : ", " + Format.count(group.partial()) + " partial")
                + Dimension.ofDocuments().stream()
                        .map(dimension -> breakdown(group, dimension))
                        .collect(Collectors.joining());
    }

    private static String breakdown(FailureGroup group, Dimension dimension) {
        List<Map.Entry<String, Long>> counts = group.countsBy(dimension);
        String named = counts.stream()
                .limit(MAX_NAMES)
                .map(count -> count.getKey() + " " + Format.count(count.getValue()))
                .collect(Collectors.joining(", "));
        int others = counts.size() - MAX_NAMES;
        return (named.isEmpty() ? "" : "  ·  " + named)
                + (others > 0 ? " and " + Format.counted(others, "more " + dimension.word()) : "");
    }
}
