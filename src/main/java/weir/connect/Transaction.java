package weir.connect;

import java.sql.SQLException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;
import org.jdbi.v3.core.statement.SqlLogger;
import org.jdbi.v3.core.statement.StatementContext;
import org.jdbi.v3.core.statement.Update;
import weir.connect.DatabaseException.Kind;

/** One open transaction. It holds back vacuum while it lasts, so its statements share a limit of two seconds. */
public final class Transaction {
    private static final long LIMIT_MILLIS = 1900;
    /** How long a statement timeout stays good for before it has to be shortened, at the cost of a round trip. */
    private static final long SLACK_MILLIS = 400;

    private static final String READ = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; ";
    private static final String WRITE = "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; ";
    /**
     * The idle timeout has the server end the transaction if the link dies or the laptop sleeps inside it. Parallel
     * workers and JIT would spend the owner's cores to save Weir's time.
     */
    private static final String SETTINGS = "SET LOCAL statement_timeout = " + (LIMIT_MILLIS - SLACK_MILLIS)
            + "; SET LOCAL lock_timeout = 200; SET LOCAL idle_in_transaction_session_timeout = " + LIMIT_MILLIS
            + "; SET LOCAL TimeZone = 'UTC'; SET LOCAL max_parallel_workers_per_gather = 0; SET LOCAL jit = off";

    private final Handle handle;
    private long began;
    private long timeoutGoodUntilMillis = SLACK_MILLIS;
    private long roundTripNanos = Long.MAX_VALUE;
    private long spentNanos;

    private Transaction(Handle handle) {
        this.handle = handle;
    }

    static Transaction begin(Handle handle, boolean writes) {
        Transaction transaction = new Transaction(handle);
        handle.setSqlLogger(transaction.new Stopwatch());
        handle.execute((writes ? WRITE : READ) + SETTINGS);
        transaction.began = System.nanoTime();
        return transaction;
    }

    /** A statement that returns rows. Bind values by {@code :name}; {@link Sql} fills in identifiers. */
    public Query query(String sql) {
        keepWithinLimit();
        return handle.createQuery(sql);
    }

    /** A statement that returns no rows. */
    public Update update(String sql) {
        keepWithinLimit();
        return handle.createUpdate(sql);
    }

    public Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - began);
    }

    /** The database time taken so far, in milliseconds: what the statements took, less their trips over the network. */
    public double spentMillis() {
        return spentNanos / 1e6;
    }

    private void keepWithinLimit() {
        long elapsed = elapsed().toMillis();
        if (elapsed <= timeoutGoodUntilMillis) {
            return;
        }
        long left = LIMIT_MILLIS - elapsed - SLACK_MILLIS;
        if (left <= 0) {
            throw new DatabaseException(
                    Kind.TOO_SLOW, "The database took too long to answer, so Weir ended its transaction.", null);
        }
        timeoutGoodUntilMillis = elapsed + SLACK_MILLIS;
        handle.execute("SET LOCAL statement_timeout = " + left);
    }

    private final class Stopwatch implements SqlLogger {
        @Override
        public void logAfterExecution(StatementContext context) {
            long nanos = context.getElapsedTime(ChronoUnit.NANOS);
            // The quickest statement, usually the first, is nearly all network.
            roundTripNanos = Math.min(roundTripNanos, nanos);
            spentNanos += nanos - roundTripNanos;
        }

        @Override
        public void logException(StatementContext context, SQLException failure) {
            logAfterExecution(context);
        }
    }
}
