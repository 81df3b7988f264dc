package weir.ui.action;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import javafx.animation.PauseTransition;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.StringBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.stage.Window;
import javafx.util.Subscription;
import org.controlsfx.control.action.Action;
import org.jspecify.annotations.Nullable;
import weir.action.ActionService;
import weir.action.AuditTrail;
import weir.action.TrustedMappings;
import weir.action.journal.ActionOutcome;
import weir.action.journal.Journal;
import weir.action.journal.JournalEntry;
import weir.action.preview.Preview;
import weir.action.rules.ActionRules;
import weir.db.saved.Profile;
import weir.jobs.search.ExactNameCheck;
import weir.mapping.QueueConnection;
import weir.model.DatabaseException;
import weir.model.Snapshot;
import weir.scan.Progress;
import weir.ui.kit.QueueContext;
import weir.ui.kit.ScreenName;

/** What all action controls of one connection share: the service, what stands in its way, and the open dialogs. */
public final class ActionCoordinator {
    private static final Map<QueueConnection, ActionCoordinator> OPEN = new HashMap<>();
    private static final String READ_ONLY = "Read-only. Enable actions at the top left.";
    private static final Duration BETWEEN_CHECKS = Duration.ofSeconds(15);

    private final QueueContext context;
    private final ActionService actions;
    private final StringProperty obstacle = new SimpleStringProperty("");
    private final BooleanProperty awaitsTrust = new SimpleBooleanProperty();
    private final StringBinding hindrance;
    private final IntegerProperty ended = new SimpleIntegerProperty();
    private final List<ActionDialog> dialogs = new ArrayList<>();
    private final Subscription subscriptions;
    private volatile Profile profile;
    private Instant checkedAt;
    private boolean checking;
    private boolean checkAgain;
    private boolean unsettled;

    private ActionCoordinator(QueueContext context) {
        this.context = context;
        profile = context.profile().getValue();
        checkedAt = context.snapshot().getValue().at();
        actions = new ActionService(
                context.connection(), () -> profile, new Journal(context.home()), new TrustedMappings(context.home()));
        hindrance = Bindings.createStringBinding(
                () -> context.profile().getValue().actions()
                                || (refusal() != null && !obstacle.get().isEmpty())
                        ? obstacle.get()
                        : READ_ONLY,
                context.profile(),
                obstacle);
        // After the first poll, which it would slow down and make open a second connection.
        PauseTransition firstCheck = new PauseTransition(javafx.util.Duration.millis(400));
        firstCheck.setOnFinished(_ -> check());
        firstCheck.play();
        subscriptions = context.profile()
                .subscribe((_, now) -> {
                    profile = now;
                    if (!now.actions()) {
                        dialogs.forEach(ActionDialog::stop);
                    }
                    check();
                })
                .and(context.snapshot().subscribe(this::checkIfDue))
                .and(firstCheck::stop);
    }

    /** Call on the FX thread. The desk lasts until the connection's {@link ActionsSwitch} is closed. */
    public static ActionCoordinator of(QueueContext context) {
        return OPEN.computeIfAbsent(context.connection(), _ -> new ActionCoordinator(context));
    }

    public AuditTrail audit() {
        return actions.audit();
    }

    /** Why no action can be taken; empty if they can. */
    public ObservableValue<String> hindrance() {
        return hindrance;
    }

    /** Changes whenever an action has ended or been settled. */
    public ObservableValue<Number> ended() {
        return ended;
    }

    public void undo(Window owner, String actionId) {
        open(owner, "Undo", progress -> actions.previewUndo(actionId, progress));
    }

    /** Why the mapping allows no action, whatever the connection does; null if it allows some. */
    @Nullable
    String refusal() {
        return new ActionRules(context.connection().queue()).refusal();
    }

    ObservableValue<Boolean> awaitsTrust() {
        return awaitsTrust;
    }

    ActionService actions() {
        return actions;
    }

    /** A dialog that still awaits a decision gives way, so that no one confirms the wrong one of two. */
    void open(Window owner, String verb, Function<Progress, Preview> preview) {
        if (!hindrance.get().isEmpty()) {
            refuse(owner, verb, hindrance.get());
            return;
        }
        List.copyOf(dialogs).forEach(ActionDialog::closeUnlessRunning);
        ActionDialog dialog = new ActionDialog(context, actions, owner, verb, entry -> announce(owner, entry));
        dialogs.add(dialog);
        dialog.show(preview, () -> dialogs.remove(dialog));
    }

    void refuse(Window owner, String verb, String why) {
        String title = verb + " is not possible";
        if (why.equals(READ_ONLY)) {
            Action enable = new Action("Enable actions…", _ -> EnableActionsDialog.ask(context, this, owner));
            context.notices().refusal(title, "This connection is read-only.", enable);
        } else {
            context.notices().refusal(title, why);
        }
    }

    /** Names the target, since by then the next customer's document may be in view. */
    private void announce(Window owner, JournalEntry entry) {
        ActionOutcome outcome = entry.outcome();
        unsettled |= outcome.inDoubt() > 0;
        ended.set(ended.get() + 1);
        String title = entry.intent().title();
        Action[] buttons = outcome.changed() == 0 || entry.intent().undoes() != null
                ? new Action[] {toAudit()}
                : new Action[] {new Action("Undo…", _ -> undo(owner, entry.id())), toAudit()};
        if (outcome.status() == ActionOutcome.Status.INTERRUPTED) {
            context.notices().error(title, outcome.describeWithStatus(), buttons);
        } else if (outcome.skipped() > 0) {
            context.notices().warning(title, outcome.describeWithStatus(), buttons);
        } else {
            context.notices().success(title, outcome.describeWithStatus(), buttons);
        }
    }

    private Action toAudit() {
        return new Action("Audit", _ -> context.navigation().open(ScreenName.AUDIT));
    }

    /** While all is well the database is not asked again: each action checks for itself. */
    private void checkIfDue(Snapshot snapshot) {
        boolean due = Duration.between(checkedAt, snapshot.at()).abs().compareTo(BETWEEN_CHECKS) > 0;
        if (due && (unsettled || (profile.actions() && !obstacle.get().isEmpty() && refusal() == null))) {
            check();
        }
    }

    private record Checked(List<JournalEntry> settled, Optional<String> obstacle, boolean awaitsTrust) {}

    void check() {
        if (checking) {
            checkAgain = true;
            return;
        }
        checking = true;
        checkedAt = context.snapshot().getValue().at();
        context.background()
                .run(
                        () -> new Checked(
                                actions.settle(),
                                new ExactNameCheck(context.connection(), Progress.NONE)
                                        .misspeltQueue()
                                        .or(actions::obstacle),
                                actions.awaitsTrust()),
                        checked -> {
                            checked();
                            awaitsTrust.set(checked.awaitsTrust());
                            obstacle.set(checked.obstacle().orElse(""));
                            unsettled = checked.settled().stream()
                                    .anyMatch(entry -> entry.outcome().inDoubt() > 0);
                            checked.settled().forEach(this::announceSettled);
                        },
                        failure -> {
                            checked();
                            unsettled = true;
                            boolean passing = failure.is(DatabaseException.Kind.TOO_SLOW)
                                    || failure.is(DatabaseException.Kind.LOCKED);
                            obstacle.set(passing ? obstacle.get() : failure.sentence());
                        });
    }

    /** What a check found may predate a change that was made while it ran. */
    private void checked() {
        checking = false;
        if (checkAgain) {
            checkAgain = false;
            check();
        }
    }

    private void announceSettled(JournalEntry entry) {
        ended.set(ended.get() + 1);
        context.notices()
                .warning(
                        "An earlier " + entry.intent().action() + " was cut off",
                        entry.outcome().describe(),
                        toAudit());
    }

    void close() {
        subscriptions.unsubscribe();
        List.copyOf(dialogs).forEach(ActionDialog::close);
        OPEN.remove(context.connection());
    }
}
