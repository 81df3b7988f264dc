package weir.ui;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import weir.ui.kit.Background;
import weir.ui.kit.ErrorMessage;

/** Opens and closes sessions off the FX thread. One that finishes opening after the user gave up is closed again. */
final class Sessions {
    private final ExecutorService closers = Executors.newCachedThreadPool();
    private final Background background;

    Sessions(Background background) {
        this.background = background;
    }

    /**
     * Whoever is handed the session must have it closed.
     *
     * @return unsubscribe to give up; once the session has been handed over, that does nothing
     */
    Subscription open(Supplier<Session> opening, Consumer<Session> opened, Consumer<ErrorMessage> failed) {
        CompletableFuture<@Nullable Session> result = new CompletableFuture<>();
        AtomicBoolean handedOverOrAbandoned = new AtomicBoolean();
        Subscription outcome = background.run(
                () -> {
                    try {
                        Session session = opening.get();
                        result.complete(session);
                        return session;
                    } finally {
                        result.complete(null);
                    }
                },
                session -> {
                    handedOverOrAbandoned.set(true);
                    opened.accept(session);
                },
                failed);
        return () -> {
            if (!handedOverOrAbandoned.getAndSet(true)) {
                outcome.unsubscribe();
                close(() -> {
                    Session session = result.join();
                    if (session != null) {
                        session.close();
                    }
                });
            }
        };
    }

    void close(Runnable closing) {
        closers.execute(closing);
    }

    /** Waits until all that was to be closed is. */
    void awaitClosed() {
        closers.close();
    }
}
