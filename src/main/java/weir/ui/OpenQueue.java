package weir.ui;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.animation.PauseTransition;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import weir.db.libpq.Keyword;
import weir.db.saved.Profile;
import weir.db.saved.SavedPasswords;
import weir.mapping.detect.AnswerNeededException;
import weir.model.DatabaseException;
import weir.model.Dimension;
import weir.model.Snapshot;
import weir.ui.kit.Delays;
import weir.ui.kit.ErrorMessage;
import weir.ui.kit.Placeholder;
import weir.ui.kit.ScreenName;
import weir.ui.welcome.PasswordPrompt;

/**
 * One queue that the user has opened. It shows its {@link Workspace} once connected, and until then the progress or the
 * failure, which it retries.
 */
final class OpenQueue extends StackPane {
    private static final int RETRY_MILLIS = 5_000;

    private final MainWindow window;
    private final Sessions sessions;
    private final ObjectProperty<Optional<Snapshot>> snapshot = new SimpleObjectProperty<>(Optional.empty());
    private final PauseTransition retry = Delays.timer(RETRY_MILLIS, this::tryOnce);
    /** A connection that is quicker than this would make "Connecting" a flash. */
    private final PauseTransition connectingDelay = Delays.timer(200, this::showConnecting);

    private final StringProperty name = new SimpleStringProperty();
    private Profile profile;
    private @Nullable Session session;
    private @Nullable Workspace workspace;
    private Subscription attempt = Subscription.EMPTY;
    private String lastFailure = "";
    private boolean inView;
    private @Nullable Consumer<Workspace> onConnected;

    OpenQueue(Profile profile, MainWindow window, Sessions sessions) {
        this.profile = profile;
        name.set(profile.name());
        this.window = window;
        this.sessions = sessions;
    }

    Profile profile() {
        return workspace == null ? profile : workspace.context().profile().getValue();
    }

    /** The connection's name, which an edit can change. */
    ObservableValue<String> name() {
        return name;
    }

    boolean is(Profile other) {
        return profile.name().equalsIgnoreCase(other.name()) && profile.hasSameTarget(other);
    }

    boolean isDemo() {
        return session != null && session.service().demo().isPresent();
    }

    /** Empty until the first attempt to connect has ended. */
    ObservableValue<Optional<Snapshot>> snapshot() {
        return snapshot;
    }

    Optional<Workspace> workspace() {
        return Optional.ofNullable(workspace);
    }

    /** Runs now if the queue is connected, and otherwise once it is. */
    void onceConnected(Consumer<Workspace> show) {
        workspace().ifPresentOrElse(show, () -> onNextConnected(show));
    }

    void onNextConnected(Consumer<Workspace> show) {
        onConnected = show;
    }

    /** Connects afresh, in place of any connection so far. */
    void connect(Profile wanted) {
        disconnect();
        profile = wanted;
        name.set(wanted.name());
        lastFailure = "";
        snapshot.set(Optional.empty());
        if (getChildren().isEmpty()) {
            connectingDelay.playFromStart();
        } else {
            showConnecting();
        }
        tryOnce();
    }

    /** Goes on with the profile's named queue, on the same connection and the same tab. */
    void choose(Profile chosen) {
        Session before = session;
        Workspace shown = workspace;
        if (before == null || shown == null || shown.isDisabled()) {
            return;
        }
        if (chosen.delivery() != profile.delivery()) {
            connect(chosen);
            return;
        }
        shown.setDisable(true);
        Map<Dimension, String> narrowed =
                shown.context().navigation().narrowing().getValue();
        attempt.unsubscribe();
        attempt = sessions.open(
                () -> before.handOver(chosen),
                next -> {
                    shown.close(sessions);
                    enter(next, shown.screen());
                    workspace()
                            .ifPresent(entered ->
                                    narrowed.forEach(entered.context().navigation()::narrow));
                },
                _ -> connect(chosen));
    }

    private void showConnecting() {
        showInsteadOfWorkspace(
                Placeholder.loading("Connecting to " + profile.name() + "…").withButton("Cancel", this::giveUp));
    }

    private void tryOnce() {
        Profile wanted = profile;
        attempt = sessions.open(() -> window.openSession(wanted), this::enter, this::failed);
    }

    void enter(Session opened) {
        enter(opened, ScreenName.OVERVIEW);
    }

    private void enter(Session opened, ScreenName first) {
        connectingDelay.stop();
        session = opened;
        profile = opened.service().profile();
        Workspace entered = window.createWorkspace(this, opened);
        entered.startOn(first);
        workspace = entered;
        attempt = entered.context().snapshot().subscribe(next -> snapshot.set(Optional.of(next)));
        getChildren().setAll(entered);
        Consumer<Workspace> waiting = onConnected;
        onConnected = null;
        if (inView) {
            entered.shown();
            Optional.ofNullable(waiting).ifPresent(show -> show.accept(entered));
        }
    }

    private void failed(ErrorMessage failure) {
        boolean temporary = failure.cause() instanceof DatabaseException refused && refused.isTemporary();
        if (temporary) {
            retry.playFromStart();
        }
        if (failure.sentence().equals(lastFailure)) {
            return;
        }
        lastFailure = failure.sentence();
        Keyword secret = SavedPasswords.wantedBy(failure.cause()).orElse(null);
        String sentence;
        if (secret != null) {
            sentence =
                    "It needs a " + (secret == Keyword.PASSWORD ? "password" : "passphrase") + ". Open it to give one.";
            showInsteadOfWorkspace(new PasswordPrompt(profile, secret, failure, this::connect, this::giveUp));
        } else {
            sentence = lastFailure + (temporary ? " Weir keeps trying." : "");
            showInsteadOfWorkspace(Placeholder.error("Cannot open " + profile.name(), sentence)
                    .withButton("Try again", () -> connect(profile))
                    .withButton(
                            "Edit the connection", () -> window.showWelcome().edit(profile))
                    .withButton("Map a table…", () -> window.editMapping(this))
                    .withButton("Choose another connection", window::showWelcome));
        }
        snapshot.set(Optional.of(Snapshot.unread(Instant.now(), sentence)));
        if (inView && failure.cause() instanceof AnswerNeededException) {
            window.editMapping(this);
        }
    }

    private void giveUp() {
        window.close(this);
    }

    private void showInsteadOfWorkspace(Node view) {
        connectingDelay.stop();
        getChildren()
                .setAll(new BorderPane(view, new HeaderBar(profile, window.connectionMenu(this)), null, null, null));
    }

    /** Unsubscribe when something else fills the window. The watching goes on. */
    Subscription shown() {
        inView = true;
        workspace().ifPresent(Workspace::shown);
        return () -> {
            inView = false;
            workspace().ifPresent(Workspace::hidden);
        };
    }

    void disconnect() {
        retry.stop();
        connectingDelay.stop();
        attempt.unsubscribe();
        workspace().ifPresent(open -> open.close(sessions));
        workspace = null;
        session = null;
    }
}
