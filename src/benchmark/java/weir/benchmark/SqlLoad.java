package weir.benchmark;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import weir.db.libpq.Source;
import weir.testing.TestDatabase;
import weir.testing.Threads;

/** Sessions that upload and work jobs at a steady pace, each step in a transaction of its own. */
final class SqlLoad implements AutoCloseable {
    private static final Duration JOB = Duration.ofMillis(20);

    private final Source owner;
    private final List<Thread> threads = new ArrayList<>();
    private volatile boolean closed;

    SqlLoad(Source owner) {
        this.owner = owner;
    }

    /** In both statements, {@code :n} is a random number. */
    SqlLoad uploads(double perSecond, String insert) {
        return workers(1, perSecond, insert, null);
    }

    /** The claim returns its jobs' keys as one list, which stands for {@code :keys} in the finish. */
    SqlLoad workers(int workers, double claimsPerSecond, String claim, String finish) {
        for (int worker = 0; worker < workers; worker++) {
            threads.add(Thread.ofPlatform()
                    .daemon()
                    .start(() -> run((long) (1e9 * workers / claimsPerSecond), claim, finish)));
        }
        return this;
    }

    private void run(long nanosApart, String first, String finish) {
        try (Connection connection = TestDatabase.connect(owner);
                Statement session = connection.createStatement()) {
            for (long due = System.nanoTime(); !closed; due += nanosApart) {
                LockSupport.parkNanos(due - System.nanoTime());
                session.execute(first.replace(
                        ":n", String.valueOf(ThreadLocalRandom.current().nextInt(1_000_000))));
                if (finish != null) {
                    ResultSet claimed = session.getResultSet();
                    String keys = claimed.next() ? claimed.getString(1) : null;
                    LockSupport.parkNanos(JOB.toNanos());
                    session.execute(keys == null ? "SELECT" : finish.replace(":keys", keys));
                }
            }
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }

    @Override
    public void close() {
        closed = true;
        Threads.joinAll(threads);
    }
}
