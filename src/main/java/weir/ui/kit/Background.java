package weir.ui.kit;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** Runs blocking work off the FX thread, and brings its outcome back. After {@link #close}, outcomes are dropped. */
public final class Background implements AutoCloseable {
    private final ExecutorService writer = Executors.newSingleThreadExecutor(
            Thread.ofVirtual().name("weir-settings").factory());
    private volatile boolean closed;

    /**
     * Runs work on a thread of its own, then one of the two consumers on the FX thread.
     *
     * @return unsubscribe to drop the outcome, as when a newer request replaces this one; the work is not interrupted
     */
    public <T extends @Nullable Object> Subscription run(
            Supplier<T> work, Consumer<T> done, Consumer<ErrorMessage> failed) {
        AtomicBoolean wanted = new AtomicBoolean(true);
        Thread.ofPlatform().daemon().name("weir-background").start(() -> {
            Runnable outcome = attempt(work, done, failed);
            onFxThread(() -> {
                if (wanted.get()) {
                    outcome.run();
                }
            });
        });
        return () -> wanted.set(false);
    }

    /** The same, for work that has no result. */
    public Subscription execute(Runnable work, Runnable done, Consumer<ErrorMessage> failed) {
        return run(withoutResult(work), _ -> done.run(), failed);
    }

    /** Writes a small file after those that were asked for earlier, so that the last choice is the one kept. */
    public void writeInOrder(Runnable write, Consumer<ErrorMessage> failed) {
        writer.execute(() -> onFxThread(attempt(withoutResult(write), _ -> {}, failed)));
    }

    /** For progress from running work. */
    public void onFxThread(Runnable update) {
        Platform.runLater(() -> {
            if (!closed) {
                update.run();
            }
        });
    }

    private static Supplier<Boolean> withoutResult(Runnable work) {
        return () -> {
            work.run();
            return true;
        };
    }

    private static <T extends @Nullable Object> Runnable attempt(
            Supplier<T> work, Consumer<T> done, Consumer<ErrorMessage> failed) {
        try {
            T result = work.get();
            return () -> done.accept(result);
        } catch (RuntimeException | LinkageError thrown) {
            ErrorMessage failure = ErrorMessage.of(thrown);
            return () -> failed.accept(failure);
        }
    }

    /** Waits for the writes that {@link #writeInOrder} accepted, so it is not for the FX thread. */
    @Override
    public void close() {
        closed = true;
        writer.close();
    }
}
