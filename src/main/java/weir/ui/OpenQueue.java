package weir.ui;

import java.time.Instant;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.util.Duration;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import weir.db.libpq.Keyword;
import weir.db.saved.Profile;
import weir.db.saved.SavedPasswords;
import weir.mapping.detect.AnswerNeededException;
import weir.model.DatabaseException.Kind;
import weir.model.Snapshot;
import weir.ui.kit.ErrorMessage;
import weir.ui.kit.Placeholder;
import weir.ui.welcome.PasswordPrompt;

/** One queue that the user wants watched: on its way, connected, or out of reach and being tried again. */
final class OpenQueue extends StackPane {
    private static final Duration RETRY = Duration.seconds(5);

    private final WindowCommands shell;
    private final Sessions sessions;
    private final ObjectProperty<Optional<Snapshot>> snapshot = new SimpleObjectProperty<>(Optional.empty());
    private final PauseTransition retry = new PauseTransition(RETRY);
    /** A connection that is quicker than this would make "Connecting" a flash. */
    private final PauseTransition patience = new PauseTransition(Duration.millis(200));

    private final StringProperty name = new SimpleStringProperty();
    private Profile profile;
    private @Nullable Session session;
    private @Nullable Workspace workspace;
    private Subscription attempt = Subscription.EMPTY;
    private String failing = "";
    private boolean inView;

    OpenQueue(Profile profile, WindowCommands shell, Sessions sessions) {
        this.profile = profile;
        name.set(profile.name());
        this.shell = shell;
        this.sessions = sessions;
        retry.setOnFinished(_ -> tryOnce());
        patience.setOnFinished(_ -> sayConnecting());
    }

    Profile profile() {
        return workspace == null ? profile : workspace.context().profile().getValue();
    }

    /** An edit can change it. */
    ObservableValue<String> name() {
        return name;
    }

    boolean is(Profile other) {
        return profile.name().equalsIgnoreCase(other.name()) && profile.isSameQueue(other);
    }

    boolean isDemo() {
        return session != null && session.demo() != null;
    }

    /** Empty until the first attempt to connect has ended. */
    ObservableValue<Optional<Snapshot>> snapshot() {
        return snapshot;
    }

    Optional<Workspace> workspace() {
        return Optional.ofNullable(workspace);
    }

    /** Connects afresh, in place of any connection so far. */
    void connect(Profile wanted) {
        disconnect();
        profile = wanted;
        name.set(wanted.name());
        failing = "";
        snapshot.set(Optional.empty());
        if (getChildren().isEmpty()) {
            patience.playFromStart();
        } else {
            sayConnecting();
        }
        tryOnce();
    }

    private void sayConnecting() {
        standIn(Placeholder.loading("Connecting to " + profile.name() + "…").withButton("Cancel", this::giveUp));
    }

    private void tryOnce() {
        Profile wanted = profile;
        attempt = sessions.open(() -> shell.attach(wanted), this::enter, this::failed);
    }

    void enter(Session made) {
        patience.stop();
        session = made;
        profile = made.connection().profile();
        Workspace entered = shell.workspace(this, made);
        workspace = entered;
        attempt = entered.context().snapshot().subscribe(next -> snapshot.set(Optional.of(next)));
        getChildren().setAll(entered);
        if (inView) {
            entered.shown();
        }
    }

    private void failed(ErrorMessage failure) {
        // A refused login is not repeated: that could lock the account.
        boolean passing = failure.is(Kind.UNREACHABLE)
                || failure.is(Kind.TOO_MANY_CONNECTIONS)
                || failure.is(Kind.LOCKED)
                || failure.is(Kind.TOO_SLOW);
        if (passing) {
            retry.playFromStart();
        }
        if (failure.sentence().equals(failing)) {
            return;
        }
        failing = failure.sentence();
        Keyword secret = SavedPasswords.wantedBy(failure.cause()).orElse(null);
        String sentence = secret != null
                ? "It needs a " + (secret == Keyword.PASSWORD ? "password" : "passphrase") + ". Open it to give one."
                : failing + (passing ? " Weir keeps trying." : "");
        snapshot.set(Optional.of(Snapshot.unread(Instant.now(), sentence)));
        standIn(
                secret != null
                        ? new PasswordPrompt(profile, secret, failure, this::connect, this::giveUp)
                        : Placeholder.error("Cannot open " + profile.name(), sentence)
                                .withButton("Try again", () -> connect(profile))
                                .withButton(
                                        "Edit the connection",
                                        () -> shell.welcome().edit(profile))
                                .withButton("Map a table…", () -> shell.editMapping(this))
                                .withButton("Choose another connection", shell::welcome));
        if (inView && failure.cause() instanceof AnswerNeededException) {
            shell.editMapping(this);
        }
    }

    private void giveUp() {
        shell.close(this);
    }

    private void standIn(Node view) {
        patience.stop();
        getChildren().setAll(new BorderPane(view, new HeaderBar(profile, shell.menu(this)), null, null, null));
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
        patience.stop();
        attempt.unsubscribe();
        workspace().ifPresent(open -> open.close(sessions));
        workspace = null;
        session = null;
    }
}
