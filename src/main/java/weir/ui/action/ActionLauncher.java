package weir.ui.action;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.stage.Window;
import org.controlsfx.control.action.Action;
import weir.action.follow.FollowUp;
import weir.action.follow.JobFate;
import weir.action.follow.JobFollower;
import weir.action.journal.ActionOutcome;
import weir.action.journal.JournalEntry;
import weir.action.preview.Preview;
import weir.action.rules.ActionRequest;
import weir.action.rules.ActionTarget;
import weir.action.rules.ActionType;
import weir.scan.Progress;
import weir.service.QueueActions;
import weir.ui.kit.ActionCoordinator;
import weir.ui.kit.QueueContext;

/** Opens the dialog of an action or an undo, and tells the user how it ended or why it cannot start. */
public record ActionLauncher(QueueContext context, Window owner) {
    private static final Duration FOLLOWED = Duration.ofMinutes(30);

    /** Workers that ignore the ready time show that soon, or not before the backlog ahead has gone. */
    private static final Duration HOLD_FOLLOWED = Duration.ofMinutes(5);

    /** For dialogs over the window that holds this node. */
    public static ActionLauncher from(QueueContext context, Node node) {
        return new ActionLauncher(context, node.getScene().getWindow());
    }

    public void undo(String actionId) {
        open("Undo", false, dialog -> dialog.open(progress -> actions().previewUndo(actionId, progress)));
    }

    void start(ActionType type, ActionTarget target) {
        ZoneId zone = context.zone().getValue();
        BiFunction<Duration, Progress, Preview> preview =
                (holdFor, progress) -> actions().preview(new ActionRequest(type, target, holdFor), zone, progress);
        open(type.title(), ActionStyle.of(type).destructive(), dialog -> {
            if (type == ActionType.HOLD) {
                dialog.openHold(preview);
            } else {
                dialog.open(progress -> preview.apply(ActionRequest.USUAL_HOLD, progress));
            }
        });
    }

    void setSwitch(String namedQueue, boolean pause) {
        open(
                pause ? "Pause" : "Resume",
                pause,
                dialog -> dialog.open(_ -> actions().previewSwitch(namedQueue, pause)));
    }

    private QueueActions actions() {
        return context.service().actions();
    }

    void refuse(String verb, String why) {
        String title = verb + " is not possible";
        if (why.equals(ActionCoordinator.READ_ONLY)) {
            Action enable = new Action("Enable actions…", _ -> EnableActionsDialog.ask(context, owner));
            context.notices().refusal(title, "This connection is read-only.", enable);
        } else {
            context.notices().refusal(title, why);
        }
    }

    private void open(String verb, boolean destructive, Consumer<ActionDialog> show) {
        String whyUnavailable = context.actions().whyUnavailable().getValue();
        if (whyUnavailable.isEmpty()) {
            show.accept(new ActionDialog(context, owner, verb, destructive, this::announce));
        } else {
            refuse(verb, whyUnavailable);
        }
    }

    /** The notice names the target, since by then the next customer's document may be in view. */
    private void announce(JournalEntry entry) {
        ActionOutcome outcome = entry.outcome();
        context.actions().actionEnded(outcome);
        String title = entry.intent().title();
        Action audit = context.actions().auditButton();
        Action[] buttons = outcome.changed() == 0 || entry.intent().undoes() != null
                ? new Action[] {audit}
                : new Action[] {new Action("Undo…", _ -> undo(entry.id())), audit};
        if (outcome.status() == ActionOutcome.Status.INTERRUPTED) {
            context.notices().error(title, outcome.describeWithStatus(), buttons);
        } else if (outcome.skipped() > 0) {
            context.notices().warning(title, outcome.describeWithStatus(), buttons);
        } else {
            context.notices().success(title, outcome.describeWithStatus(), buttons);
        }
        if (JobFollower.canFollow(entry)) {
            follow(entry);
        }
    }

    /** Gives one more notice: when the jobs have ended, when workers do not heed the action, or when Weir stops waiting. */
    private void follow(JournalEntry entry) {
        String title = entry.intent().title();
        boolean held = entry.intent().action().equals(ActionType.HOLD.word());
        Instant until = context.snapshot().getValue().at().plus(held ? HOLD_FOLLOWED : FOLLOWED);
        FollowUpWatch watch = new FollowUpWatch(context, entry.id());
        watch.start(
                found -> {
                    boolean late = context.snapshot().getValue().at().isAfter(until);
                    if (found.warning() != null) {
                        watch.stop();
                        context.notices()
                                .error(
                                        title,
                                        found.warning(),
                                        new Action("Undo…", _ -> undo(entry.id())),
                                        context.actions().auditButton());
                    } else if (late || (!held && found.isSettled())) {
                        watch.stop();
                        if (!held && found.count(JobFate.ACTED_ON_AGAIN) < found.followed()) {
                            conclude(title, found);
                        }
                    }
                },
                // The window reports an outage by itself, and the next read may succeed.
                _ -> {
                    if (context.snapshot().getValue().at().isAfter(until)) {
                        watch.stop();
                    }
                });
    }

    private void conclude(String title, FollowUp found) {
        context.notices().withdraw(title);
        if (found.count(JobFate.SUCCEEDED) == found.followed()) {
            context.notices().success(title, found.describe(), context.actions().auditButton());
        } else {
            context.notices().warning(title, found.describe(), context.actions().auditButton());
        }
    }
}
