package weir.team;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** Repeats work on a thread of its own. Each round says how long to wait for the next, which can be brought forward. */
final class Repeater implements AutoCloseable {
    private static final Duration AFTER_A_FAULT = Duration.ofSeconds(10);
    private static final Duration CLOSING = Duration.ofSeconds(3);

    private final Semaphore hurried = new Semaphore(0);
    private final Thread thread;
    private volatile boolean closed;

    Repeater(String name, Supplier<Duration> round) {
        thread = Thread.ofVirtual().name(name).unstarted(() -> repeat(round));
    }

    synchronized void start() {
        if (thread.getState() == Thread.State.NEW && !closed) {
            thread.start();
        }
    }

    void hurry() {
        hurried.release();
    }

    private void repeat(Supplier<Duration> round) {
        try {
            while (!closed) {
                Duration pause = AFTER_A_FAULT;
                try {
                    pause = round.get();
                } catch (RuntimeException fault) {
                    LoggerFactory.getLogger(Repeater.class).error("{} failed", thread.getName(), fault);
                }
                boolean _ = hurried.tryAcquire(pause.toMillis(), TimeUnit.MILLISECONDS);
                hurried.drainPermits();
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    /** Gives a round that is under way a few seconds. */
    @Override
    public synchronized void close() {
        closed = true;
        hurry();
        try {
            if (thread.isAlive()) {
                thread.join(CLOSING);
            }
        } catch (InterruptedException hurriedMore) {
            Thread.currentThread().interrupt();
        }
    }
}
