package weir.monitor;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.db.saved.Profile;
import weir.mapping.QueueConnection;
import weir.model.DatabaseException;
import weir.model.Finding;
import weir.model.Snapshot;
import weir.model.UsageException;
import weir.monitor.line.Lines;
import weir.scan.QueryBudget;

/**
 * Polls one queue and publishes a snapshot each second. One poll is in flight at a time, on a thread of its own, so
 * that snapshots still come while a poll hangs.
 */
public final class Monitor implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Monitor.class);
    private static final long SECOND = TimeUnit.SECONDS.toNanos(1);

    private static final long FIRST_ROW_CHECK_SECONDS = 20;
    private static final long MAX_ROW_CHECK_SECONDS = 160;

    private record Choice(QueueConnection connection, Consumer<Snapshot> listener) {}

    private final Poller poller;
    private final BlockingQueue<Choice> choices = new LinkedBlockingQueue<>();

    private final ExecutorService pollThread = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("weir-poll").daemon().factory());
    private final Thread ticker =
            Thread.ofPlatform().name("weir-monitor").daemon().unstarted(this::tickUntilClosed);
    /** Apart from the polls, which it would delay. */
    private final ScheduledExecutorService rowChecks = Executors.newSingleThreadScheduledExecutor(
            Thread.ofVirtual().name("weir-row-check").factory());

    private volatile QueueConnection connection;
    private SnapshotBuilder snapshots;
    private Consumer<Snapshot> listener;
    private @Nullable Future<Poller.Result> inFlight;
    private @Nullable String problem;
    private volatile Duration target = Finding.USUAL_TARGET;

    private Monitor(QueueConnection connection, Consumer<Snapshot> listener) {
        this.poller = new Poller(connection, connection.budget(), JobTracker.Limits.USUAL);
        this.connection = connection;
        this.snapshots = snapshotBuilder();
        this.listener = listener;
    }

    private static SnapshotBuilder snapshotBuilder() {
        return new SnapshotBuilder(Monitor::steadySeconds, InstantSource.system());
    }

    /**
     * Connects for reading only, and goes on trying while a migration locks the queue. Meanwhile the listener gets a
     * snapshot each second, and says whether to keep trying.
     */
    public static QueueConnection attach(Profile profile, Predicate<Snapshot> whileLocked) throws InterruptedException {
        while (true) {
            long due = System.nanoTime() + SECOND;
            try {
                return QueueConnection.openUnchecked(profile);
            } catch (DatabaseException failure) {
                if (failure.kind() != DatabaseException.Kind.LOCKED
                        || !whileLocked.test(Snapshot.unread(Instant.now(), failure.getMessage()))) {
                    throw failure;
                }
            }
            TimeUnit.NANOSECONDS.sleep(due - System.nanoTime());
        }
    }

    /** Starts watching. The listener gets a snapshot each second, also during an outage, on the monitor's thread. */
    public static Monitor start(QueueConnection connection, Consumer<Snapshot> listener) {
        Monitor monitor = new Monitor(connection, listener);
        monitor.ticker.start();
        monitor.checkRowsAfter(FIRST_ROW_CHECK_SECONDS);
        return monitor;
    }

    /**
     * Polls until every state is counted and the period, which may be zero, has passed, and returns that one snapshot.
     *
     * @throws DatabaseException if the queue cannot be read
     */
    public static Snapshot once(QueueConnection connection, Duration period, Duration target)
            throws InterruptedException {
        return pollFor(unbudgeted(connection), period, target);
    }

    /** Like {@link #once}, for the lines as they then stand. */
    public static Lines linesAfter(QueueConnection connection, Duration period) throws InterruptedException {
        Poller poller = unbudgeted(connection);
        pollFor(poller, period, Duration.ZERO);
        return poller.lines().orElseThrow();
    }

    /** Someone waits for it, so it must not skip a measure because earlier polls spent the shared budget. */
    private static Poller unbudgeted(QueueConnection connection) {
        return new Poller(connection, new QueryBudget(Monitor::steadySeconds), JobTracker.Limits.USUAL);
    }

    private static Snapshot pollFor(Poller poller, Duration period, Duration target) throws InterruptedException {
        SnapshotBuilder snapshots = snapshotBuilder();
        Poller.Result result = poller.poll();
        long end = System.nanoTime() + period.toNanos();
        while (result.reading().progress() < 1 || System.nanoTime() < end) {
            snapshots.next(result, target);
            TimeUnit.NANOSECONDS.sleep(result.reading().progress() < 1 ? 0 : Math.min(SECOND, end - System.nanoTime()));
            result = poller.poll();
        }
        return snapshots.next(result, target);
    }

    /** A check costs as much as several polls, and a wrong mapping mostly shows early, so checks grow rarer. */
    private void checkRowsAfter(long seconds) {
        Runnable check = () -> {
            try {
                connection.checkRows();
            } catch (RuntimeException failure) {
                LOG.warn("The mapping was not checked against the rows", failure);
            }
            checkRowsAfter(Math.min(MAX_ROW_CHECK_SECONDS, 2 * seconds));
        };
        var _ = rowChecks.schedule(check, seconds, TimeUnit.SECONDS);
    }

    /** Serves another named queue of the same table, to another listener. Nothing is counted again. It does not block. */
    public void choose(QueueConnection chosen, Consumer<Snapshot> newListener) {
        choices.add(new Choice(chosen, newListener));
    }

    /** Sets the wait that counts as late, from the next snapshot on; zero for none. */
    public void setTarget(Duration wait) {
        target = wait;
    }

    /** The lines as they stand, once any poll in flight has ended. Empty while the queue cannot be read. */
    public Optional<Lines> lines() {
        try {
            return pollThread.submit(poller::lines).get((long) Poller.GAP_SECONDS, TimeUnit.SECONDS);
        } catch (TimeoutException | RejectedExecutionException hungOrClosed) {
            return Optional.empty();
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        } catch (ExecutionException failed) {
            throw new IllegalStateException(failed.getCause());
        }
    }

    private static double steadySeconds() {
        return System.nanoTime() / (double) SECOND;
    }

    private void tickUntilClosed() {
        try {
            for (long due = System.nanoTime();
                    !pollThread.isShutdown();
                    due = Math.max(due + SECOND, System.nanoTime())) {
                Choice choice = choices.poll(due - System.nanoTime(), TimeUnit.NANOSECONDS);
                if (choice != null) {
                    due = System.nanoTime();
                    // A poll in flight would answer for the queue before.
                    inFlight = null;
                    pollThread.execute(() -> poller.choose(choice.connection()));
                    snapshots = snapshotBuilder();
                    connection = choice.connection();
                    listener = choice.listener();
                }
                // The first poll gets longer, since until it ends there is no database time to put on a snapshot.
                boolean first = !snapshots.hasReading() && inFlight == null;
                // A poll that is only a little late is waited for, or a slow link would get one every other second.
                long patience = inFlight == null ? SECOND * 14 / 10 : SECOND * 19 / 20;
                Snapshot snapshot = tick(due + (first ? 3 * SECOND : patience));
                try {
                    listener.accept(snapshot);
                } catch (RuntimeException failure) {
                    LOG.error("A listener failed", failure);
                }
            }
        } catch (InterruptedException | RejectedExecutionException closed) {
            LOG.debug("The monitor has stopped");
        }
    }

    private Snapshot tick(long deadline) throws InterruptedException {
        Future<Poller.Result> poll = inFlight == null ? pollThread.submit(poller::poll) : inFlight;
        inFlight = null;
        try {
            Snapshot snapshot = snapshots.next(poll.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS), target);
            problem = null;
            return snapshot;
        } catch (TimeoutException overdue) {
            inFlight = poll;
            return problem == null ? snapshots.overdue() : snapshots.failed(problem);
        } catch (ExecutionException failed) {
            problem = logAndDescribe(failed.getCause());
            return snapshots.failed(problem);
        }
    }

    /** The sentence to show for a failure, which is logged when it first appears. */
    private String logAndDescribe(@Nullable Throwable failure) {
        boolean expected = failure instanceof DatabaseException || failure instanceof UsageException;
        String sentence = failure != null && expected
                ? String.valueOf(failure.getMessage())
                : "Weir failed to read the queue: " + failure + ". Its log has the details.";
        if (!sentence.equals(problem) && !pollThread.isShutdown()) {
            LOG.warn("A poll failed. {}", sentence, expected ? null : failure);
        }
        return sentence;
    }

    /** Stops without waiting for a poll in flight, which ends by itself within its time limit. */
    @Override
    public void close() {
        pollThread.shutdown();
        rowChecks.shutdown();
        ticker.interrupt();
    }
}
