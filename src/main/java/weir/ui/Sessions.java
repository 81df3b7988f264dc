package weir.ui;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import weir.ui.kit.Background;
import weir.ui.kit.Failure;

/** Opens and closes sessions off the FX thread, and sees that one which nobody wants any more is still closed. */
final class Sessions {
    private final ExecutorService closers = Executors.newCachedThreadPool();
    private final Background background;
    private @Nullable Attempt pending;

    private record Attempt(CompletableFuture<@Nullable Session> session, Subscription outcome) {}

    Sessions(Background background) {
        this.background = background;
    }

    /** Gives up any earlier attempt. Whoever is handed the session must have it closed. */
    Subscription open(Supplier<Session> opening, Consumer<Session> opened, Consumer<Failure> failed) {
        giveUp();
        CompletableFuture<@Nullable Session> result = new CompletableFuture<>();
        Attempt attempt = new Attempt(
                result,
                background.run(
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
                            pending = null;
                            opened.accept(session);
                        },
                        failed));
        pending = attempt;
        return () -> {
            if (attempt.equals(pending)) {
                giveUp();
            }
        };
    }

    void giveUp() {
        Attempt attempt = pending;
        pending = null;
        if (attempt != null) {
            attempt.outcome().unsubscribe();
            close(() -> {
                Session session = attempt.session().join();
                if (session != null) {
                    session.close();
                }
            });
        }
    }

    void close(Runnable closing) {
        closers.execute(closing);
    }

    /** Waits until all that was to be closed is. */
    void awaitClosed() {
        closers.close();
    }
}
