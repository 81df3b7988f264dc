package weir.ui.kit;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
import javafx.util.Subscription;
import org.controlsfx.control.action.Action;
import org.jspecify.annotations.Nullable;
import weir.action.journal.ActionOutcome;
import weir.action.journal.JournalEntry;
import weir.db.saved.Profile;
import weir.model.DatabaseException;
import weir.model.Snapshot;
import weir.service.QueueActions;

/**
 * The state that all action controls of one open queue share: whether actions are possible now, when one has ended,
 * and which action dialogs are open. Call on the FX thread.
 */
public final class ActionCoordinator {
    /** What the coordinator needs of an action's dialog. */
    public interface OpenDialog {
        /** Stops its action, if that is running. */
        void stop();

        boolean isRunning();

        void close();
    }

    private record CheckResult(List<JournalEntry> settled, Optional<String> obstacle, boolean awaitsTrust) {}

    public static final String READ_ONLY = "Read-only. Enable actions at the top left.";
    private static final Duration CHECK_INTERVAL = Duration.ofSeconds(15);

    private final QueueActions actions;
    private final ObservableValue<Snapshot> snapshot;
    private final CurrentProfile profile;
    private final Background background;
    private final Notices notices;
    private final Navigation navigation;

    /** Why the database or the mapping would refuse an action, at the last check; empty if neither would. */
    private final StringProperty obstacle = new SimpleStringProperty("");

    private final BooleanProperty awaitsTrust = new SimpleBooleanProperty();
    private final StringBinding whyUnavailable;
    private final IntegerProperty ended = new SimpleIntegerProperty();
    private final List<OpenDialog> dialogs = new ArrayList<>();
    private final Subscription subscriptions;
    private Instant checkedAt;
    private boolean checking;
    private boolean checkAgain;

    /** The last check failed, or it is not yet known whether some action's commit went through. */
    private boolean unsettled;

    public ActionCoordinator(
            QueueActions actions,
            ObservableValue<Snapshot> snapshot,
            CurrentProfile profile,
            Background background,
            Notices notices,
            Navigation navigation) {
        this.actions = actions;
        this.snapshot = snapshot;
        this.profile = profile;
        this.background = background;
        this.notices = notices;
        this.navigation = navigation;
        checkedAt = snapshot.getValue().at();
        whyUnavailable = Bindings.createStringBinding(this::explainUnavailable, profile, obstacle);
        // Waits for the first poll: run beside it, the check would slow it down and open a second connection.
        PauseTransition firstCheck = Delays.timer(400, this::check);
        firstCheck.play();
        subscriptions = Subscription.combine(
                profile.subscribe((_, changed) -> profileChanged(changed)),
                snapshot.subscribe(this::checkIfDue),
                firstCheck::stop);
    }

    /** Why no action can be taken; empty if they can. */
    public ObservableValue<String> whyUnavailable() {
        return whyUnavailable;
    }

    /** Changes whenever an action has ended or been settled. */
    public ObservableValue<Number> ended() {
        return ended;
    }

    /** Whether the mapping is a file that the user must trust before it may write. */
    public ObservableValue<Boolean> awaitsTrust() {
        return awaitsTrust;
    }

    /** Why the mapping allows no action, whatever the connection does; null if it allows some. */
    public @Nullable String refusal() {
        return actions.rules().refusal();
    }

    /**
     * Closes any other dialog that still awaits a decision, so that no one confirms the wrong one of two.
     *
     * @return unsubscribe once the dialog has closed
     */
    public Subscription register(OpenDialog dialog) {
        dialogs.stream().filter(other -> !other.isRunning()).toList().forEach(OpenDialog::close);
        dialogs.add(dialog);
        return () -> dialogs.remove(dialog);
    }

    public void actionEnded(ActionOutcome outcome) {
        unsettled |= outcome.inDoubt() > 0;
        ended.set(ended.get() + 1);
    }

    /** A notice's button that opens the Audit screen. */
    public Action auditButton() {
        return new Action("Audit", _ -> navigation.open(ScreenName.AUDIT));
    }

    /** Asks the database whether actions are possible, and settles any that were cut off. */
    public void check() {
        if (checking) {
            checkAgain = true;
            return;
        }
        checking = true;
        checkedAt = snapshot.getValue().at();
        background.run(this::runCheck, this::checked, this::checkFailed);
    }

    public void close() {
        subscriptions.unsubscribe();
        List.copyOf(dialogs).forEach(OpenDialog::close);
    }

    private String explainUnavailable() {
        boolean enablingWouldNotHelp = refusal() != null && !obstacle.get().isEmpty();
        return profile.getValue().actions() || enablingWouldNotHelp ? obstacle.get() : READ_ONLY;
    }

    private void profileChanged(Profile changed) {
        if (!changed.actions()) {
            dialogs.forEach(OpenDialog::stop);
        }
        check();
    }

    /** While all is well the database is not asked again: each action checks for itself. */
    private void checkIfDue(Snapshot latest) {
        boolean due = Duration.between(checkedAt, latest.at()).abs().compareTo(CHECK_INTERVAL) > 0;
        if (due
                && (unsettled
                        || (profile.getValue().actions() && !obstacle.get().isEmpty() && refusal() == null))) {
            check();
        }
    }

    private CheckResult runCheck() {
        return new CheckResult(actions.settle(), actions.obstacle(), actions.awaitsTrust());
    }

    private void checked(CheckResult result) {
        endCheck();
        awaitsTrust.set(result.awaitsTrust());
        obstacle.set(result.obstacle().orElse(""));
        unsettled = false;
        for (JournalEntry entry : result.settled()) {
            actionEnded(entry.outcome());
            String title = "An earlier " + entry.intent().action() + " was cut off";
            notices.warning(title, entry.outcome().describe(), auditButton());
        }
    }

    private void checkFailed(ErrorMessage failure) {
        endCheck();
        unsettled = true;
        if (!failure.is(DatabaseException.Kind.TOO_SLOW) && !failure.is(DatabaseException.Kind.LOCKED)) {
            obstacle.set(failure.sentence());
        }
    }

    /** Checks once more if that was asked for meanwhile, since this result may predate the change. */
    private void endCheck() {
        checking = false;
        if (checkAgain) {
            checkAgain = false;
            check();
        }
    }
}
