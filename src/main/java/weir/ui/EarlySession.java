package weir.ui;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weir.db.saved.Keychain;
import weir.db.saved.SavedConnections;
import weir.db.saved.SavedPasswords;
import weir.service.OpenRequest;
import weir.store.AppFolders;

/** The first session, opened while JavaFX is still starting. It is handed over once, or else closed. */
public final class EarlySession {
    private final CompletableFuture<OpenRequest> request;
    private final CompletableFuture<@Nullable Session> session;
    private final List<String> keychainWarnings = new CopyOnWriteArrayList<>();
    private final AtomicBoolean claimed = new AtomicBoolean();

    public EarlySession(AppFolders home, OpenRequest wanted, Keychain keychain, Executor thread) {
        SavedConnections saved = new SavedConnections(home);
        SavedPasswords passwords = new SavedPasswords(keychain, keychainWarnings::add);
        request = CompletableFuture.supplyAsync(
                () -> wanted instanceof OpenRequest.Last
                        ? saved.latest()
                                .<OpenRequest>map(OpenRequest.Connection::new)
                                .orElse(wanted)
                        : wanted,
                thread);
        session = request.<@Nullable Session>thenApplyAsync(
                chosen -> switch (chosen) {
                    case OpenRequest.Demo _ -> Session.ofDemo(home);
                    case OpenRequest.Connection connection ->
                        Session.of(home, connection.profile(), passwords, () -> {});
                    case OpenRequest.Last _, OpenRequest.Link _ -> null;
                },
                thread);
    }

    /** What to open, with "the last connection" looked up if there is one. It blocks on reading a file. */
    OpenRequest request() {
        return join(request);
    }

    /** Waits for the session if it is the one wanted, and fails as it did: a refused login must not be repeated. */
    Optional<Session> claim(Predicate<OpenRequest> wanted, Consumer<String> warnOfKeychain) {
        if (!request.thenApply(wanted::test).exceptionally(_ -> false).join() || claimed.getAndSet(true)) {
            return Optional.empty();
        }
        try {
            return Optional.ofNullable(join(session));
        } finally {
            keychainWarnings.forEach(warnOfKeychain);
        }
    }

    /** Closes the session if nobody has claimed it, as when the window is closed at once. */
    void abandon() {
        if (!claimed.getAndSet(true)) {
            Optional.ofNullable(session.exceptionally(_ -> null).join()).ifPresent(Session::close);
        }
    }

    private static <T extends @Nullable Object> T join(CompletableFuture<T> work) {
        try {
            return work.join();
        } catch (CompletionException failed) {
            throw failed.getCause() instanceof RuntimeException cause ? cause : failed;
        }
    }
}
