package weir.ui.failures;

import atlantafx.base.controls.Spacer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.action.Standing;
import weir.action.Target;
import weir.browse.Errors;
import weir.browse.FailureGroup;
import weir.browse.Failures;
import weir.browse.JobRow;
import weir.mapping.Field;
import weir.mapping.MappedQueue;
import weir.queue.Format;
import weir.queue.JobState;
import weir.ui.action.ActionBar;
import weir.ui.kit.Context;
import weir.ui.kit.Hint;
import weir.ui.kit.Parts;
import weir.ui.kit.Placeholder;
import weir.ui.reading.Line;
import weir.ui.reading.Tables;
import weir.ui.reading.Texts;

/** One group: whom it affects, its latest jobs with their errors unfolded, and the actions on all of it. */
final class GroupPane extends VBox {
    private static final int TENANTS_NAMED = 6;

    final ActionBar actions;

    private final Label title = Parts.label("", "strong");
    private final Label about = Parts.label("", "muted");
    private final Label whole = Parts.label("");
    private final Button list;
    private final TableView<Line<JobRow>> latest;
    private @Nullable FailureGroup group;

    GroupPane(Context context, Runnable acted) {
        super(6);
        setId("failure-group");
        actions = new ActionBar(context, acted);
        list = Parts.button("List its jobs", () -> {
            if (group != null) {
                context.navigation().showJobs(group.filter());
            }
        });
        latest = Tables.table(
                "failure-jobs",
                "The group's latest jobs",
                job -> context.navigation().showJob(job.key()));
        MappedQueue queue = context.attachment().queue();
        latest.getColumns().add(Tables.text("Latest jobs", 240, Texts::name));
        if (queue.has(Field.TENANT)) {
            latest.getColumns().add(Tables.text("Tenant", 170, JobRow::tenant));
        }
        latest.getColumns().add(Tables.state());
        if (Errors.recorded(queue)) {
            latest.getColumns().add(Tables.text("Error", 360, JobRow::errorLine));
        }
        latest.getColumns().add(Tables.number("Attempt", 80, Texts::attempt));
        if (queue.has(Field.ENQUEUED_AT) || queue.has(Field.FINISHED_AT)) {
            latest.getColumns()
                    .add(Tables.narrow(Tables.text(
                            "Seen",
                            160,
                            job -> Texts.time(
                                    Failures.seenAt(job), context.zone().getValue()))));
        }
        whole.setMinWidth(USE_PREF_SIZE);
        HBox buttons = Parts.row(10, whole, actions, new Spacer(), list);

        getChildren().addAll(title, about, latest, buttons);
        setVgrow(latest, Priority.ALWAYS);
        latest.setPrefHeight(0);
        context.zone().subscribe((_, _) -> latest.refresh());
        Hint.whenCut(title);
        Hint.whenCut(about);
        latest.setPlaceholder(Placeholder.empty(
                Feather.CHECK_CIRCLE, "They have all moved on", "Reload (F5) drops the empty group."));
    }

    /** @param shown null if no group is selected or the selected one has no jobs left */
    void show(@Nullable FailureGroup shown) {
        boolean same = group != null && shown != null && group.filter().equals(shown.filter());
        group = shown;
        list.setDisable(shown == null);
        if (shown == null) {
            title.setText("No job is in this group any more");
            about.setText("");
            whole.setText("");
            latest.getItems().clear();
            actions.setTarget(null, List.of());
            return;
        }
        title.setText(shown.title());
        about.setText(
                shown.killsWorkers()
                        ? "These record no error, since the worker dies first. Cancelling them spares the next worker."
                        : (shown.killedWorkers() ? "The worker died, so a retry may kill another.  ·  " : "")
                                + about(shown));
        whole.setText("This group, " + Format.counted(shown.count(), "job") + ":");
        // Someone who has picked a row is reading this table, so it holds still.
        if (same && latest.getSelectionModel().getSelectedIndex() >= 0) {
            for (Line<JobRow> line : latest.getItems()) {
                Optional<JobRow> now = shown.latest().stream()
                        .filter(job -> job.key().equals(line.get().key()))
                        .findFirst();
                now.ifPresent(line.value()::set);
                line.departed().set(now.isEmpty());
            }
        } else {
            Tables.fill(latest, shown.latest());
            if (!same) {
                latest.scrollTo(0);
            }
        }
        actions.setTarget(new Target.Matching(shown.filter()), standings(shown));
    }

    private static List<Standing> standings(FailureGroup group) {
        if (group.killsWorkers()) {
            return List.of(new Standing(JobState.RUNNING, true, null));
        }
        if (group.isWaiting()) {
            return List.of(new Standing(JobState.QUEUED, false, null));
        }
        return Stream.of(JobState.PARTIAL, JobState.FAILED)
                .filter(state -> state == JobState.PARTIAL ? group.partial() > 0 : group.partial() < group.count())
                .map(state -> new Standing(state, false, null))
                .toList();
    }

    private static String about(FailureGroup group) {
        String tenants = group.tenants().stream()
                .limit(TENANTS_NAMED)
                .map(tenant -> tenant.getKey() + " " + Format.count(tenant.getValue()))
                .collect(Collectors.joining(", "));
        int others = group.tenants().size() - TENANTS_NAMED;
        String state = group.isWaiting() ? " waiting" : " failed";
        return Format.count(group.count() - group.partial())
                + state
                + (group.partial() == 0 ? "" : ", " + Format.count(group.partial()) + " partial")
                + (tenants.isEmpty() ? "" : "  ·  " + tenants)
                + (others > 0 ? " and " + Format.counted(others, "more tenant") : "");
    }
}
