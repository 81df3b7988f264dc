package weir.ui.reading;

import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import weir.scan.FullScan;
import weir.scan.Progress;
import weir.service.QueueService;
import weir.ui.kit.Background;
import weir.ui.kit.ErrorMessage;
import weir.ui.kit.QueueContext;

/** Runs one read at a time off the FX thread. Starting another cancels it, and drops its progress and its result. */
public final class ReadTask {
    /** A repeated read rests this many times as long as it took, so it costs the database a fiftieth of a core. */
    private static final int REST_FACTOR = 50;

    /** Progress for a shorter read would only flash. */
    private static final long PROGRESS_DELAY_NANOS = 400_000_000;

    public enum Urgency {
        /** Someone is waiting for the read, so it starts at once and runs at full pace. */
        AWAITED,
        /** A timer asked for it. It starts only if it {@link #isDue}, and takes only the database time that polls leave. */
        ROUTINE
    }

    /** How far a read of more than one step has come. */
    public record Status(double fraction, @Nullable FullScan scan) {}

    private final Background background;
    private final QueueService service;
    private final ObjectProperty<@Nullable Status> status = new SimpleObjectProperty<>();
    private @Nullable Run current;
    private long dueNanos = System.nanoTime();

    public ReadTask(QueueContext context) {
        background = context.background();
        service = context.service();
    }

    /** Null unless a read of several steps is taking a while. */
    public ObservableValue<@Nullable Status> status() {
        return status;
    }

    public boolean isRunning() {
        return current != null;
    }

    /** Whether a repeated read may start: the last one has ended, and its rest is over. */
    public boolean isDue() {
        return current == null && System.nanoTime() - dueNanos >= 0;
    }

    public <T> void start(
            Urgency urgency, Function<Progress, T> work, Consumer<T> done, Consumer<ErrorMessage> failed) {
        if (urgency == Urgency.AWAITED) {
            start(work::apply, done, failed);
        } else if (isDue()) {
            start(run -> work.apply(service.refreshing(run)), done, failed);
        }
    }

    public <T> void start(Function<Run, T> work, Consumer<T> done, Consumer<ErrorMessage> failed) {
        cancel();
        Run run = new Run();
        current = run;
        background.<Runnable>run(
                () -> {
                    try {
                        T result = work.apply(run);
                        return () -> done.accept(result);
                    } catch (CancellationException stopped) {
                        return () -> {};
                    }
                },
                run::end,
                failure -> run.end(() -> failed.accept(failure)));
    }

    public void cancel() {
        if (current != null) {
            current.cancelled = true;
        }
        current = null;
        status.set(null);
    }

    /** What a running read is handed, to report its progress and learn that it was cancelled. */
    public final class Run implements Progress {
        private final Consumer<Status> report = latest(status::set);
        private final long startedNanos = System.nanoTime();
        private volatile boolean cancelled;
        private volatile double spentMillis;
        private @Nullable FullScan scan;

        /** Carries values to the FX thread, dropping any that a newer one overtakes. */
        public <T> Consumer<T> latest(Consumer<T> show) {
            AtomicReference<@Nullable T> waiting = new AtomicReference<>();
            return value -> {
                if (waiting.getAndSet(value) == null) {
                    background.onFxThread(() -> {
                        T newest = waiting.getAndSet(null);
                        if (newest != null && !cancelled) {
                            show.accept(newest);
                        }
                    });
                }
            };
        }

        @Override
        public void at(double fraction) {
            if (scan != null || System.nanoTime() - startedNanos > PROGRESS_DELAY_NANOS) {
                report.accept(new Status(fraction, scan));
            }
        }

        @Override
        public void scanning(FullScan needed) {
            scan = needed;
            at(0);
        }

        @Override
        public synchronized void spent(double millis) {
            spentMillis += millis;
        }

        @Override
        public boolean cancelled() {
            return cancelled;
        }

        private void end(Runnable outcome) {
            if (!cancelled) {
                cancel();
                dueNanos = System.nanoTime() + Math.round(spentMillis * REST_FACTOR * 1e6);
                outcome.run();
            }
        }
    }
}
