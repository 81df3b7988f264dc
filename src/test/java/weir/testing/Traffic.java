package weir.testing;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.DoubleSupplier;
import weir.db.libpq.Source;

/** Real uploads and workers on the six-column table, at rates that can be changed. They outlast a server's restart. */
public final class Traffic implements AutoCloseable {
    private static final String CLAIM = """
            UPDATE parse_jobs SET state = 'running', attempt = attempt + 1, lease_expires = now() + interval '5 minutes'
            WHERE id = (SELECT id FROM parse_jobs WHERE state = 'queued' ORDER BY enqueued_at LIMIT 1 FOR UPDATE SKIP LOCKED)
            RETURNING id, attempt""";

    private interface Task {
        void run(Statement session) throws SQLException;
    }

    private final Source owner;
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private final AtomicLong finished = new AtomicLong();
    private volatile double arrivals;
    private volatile double completions;
    private volatile boolean closed;

    public Traffic(Source owner) {
        this.owner = owner;
    }

    /** Starts an uploader and a worker that keep to an even schedule, in jobs a second. */
    public static Traffic paced(Source owner, double arrivals, double completions) {
        Traffic traffic = new Traffic(owner).setRates(arrivals, completions);
        traffic.start(() -> traffic.arrivals, session -> session.execute(Jobs.arrive(1)));
        traffic.start(() -> traffic.completions, session -> traffic.work(session, Duration.ZERO, false));
        return traffic;
    }

    /** Adds workers that go as fast as they can, spend that long on each job, and upload a new one in its place. */
    public Traffic withWorkers(int workers, Duration perJob) {
        for (int worker = 0; worker < workers; worker++) {
            start(() -> Double.POSITIVE_INFINITY, session -> work(session, perJob, true));
        }
        return this;
    }

    public Traffic setRates(double newArrivals, double newCompletions) {
        arrivals = newArrivals;
        completions = newCompletions;
        return this;
    }

    public long finished() {
        return finished.get();
    }

    private void work(Statement session, Duration perJob, boolean replace) throws SQLException {
        String fence;
        try (ResultSet job = session.executeQuery(CLAIM)) {
            if (!job.next()) {
                return;
            }
            fence = "id = '" + job.getString(1) + "' AND attempt = " + job.getInt(2) + " AND state = 'running'";
        }
        LockSupport.parkNanos(perJob.toNanos());
        finished.addAndGet(
                session.executeUpdate("UPDATE parse_jobs SET state = 'done', lease_expires = NULL WHERE " + fence));
        if (replace) {
            session.execute(Jobs.arrive(1));
        }
    }

    private void start(DoubleSupplier rate, Task task) {
        threads.add(Thread.ofPlatform().daemon().start(() -> {
            while (!closed) {
                try (Connection connection = TestDatabase.connect(owner);
                        Statement session = connection.createStatement()) {
                    keepPace(rate, task, session);
                } catch (SQLException serverAway) {
                    LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
                }
            }
        }));
    }

    private void keepPace(DoubleSupplier rate, Task task, Statement session) throws SQLException {
        double owed = 0;
        for (long last = System.nanoTime(); !closed; ) {
            long now = System.nanoTime();
            owed += rate.getAsDouble() * (now - last + 1) / 1e9;
            last = now;
            if (owed >= 1) {
                owed--;
                task.run(session);
            } else {
                LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
            }
        }
    }

    /** Returns when the last job in hand is finished. */
    @Override
    public void close() {
        closed = true;
        Threads.joinAll(threads);
    }
}
