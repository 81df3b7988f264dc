package weir.db;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;
import org.jdbi.v3.core.statement.SqlLogger;
import org.jdbi.v3.core.statement.StatementContext;
import org.jdbi.v3.core.statement.StatementCustomizer;
import org.jdbi.v3.core.statement.UnableToExecuteStatementException;
import org.jdbi.v3.core.statement.Update;
import org.jspecify.annotations.Nullable;
import weir.model.DatabaseException;
import weir.model.DatabaseException.Kind;
import weir.sql.Sql;

/** One open transaction. It holds back vacuum while it lasts, so its statements share a limit of two seconds. */
public final class Transaction {
    private static final long LIMIT_MILLIS = 1900;
    /**
     * The first statement timeout is this much below the limit. After this long it must be lowered, which costs a round
     * trip.
     */
    private static final long SLACK_MILLIS = 400;

    private static final String READ = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; ";
    private static final String WRITE = "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; ";
    /**
     * With the idle timeout, the server ends the transaction if the link dies or the laptop sleeps. Parallel workers
     * and JIT are off, since they would spend the server's processors to save Weir's time.
     */
    private static final String SETTINGS = "SET LOCAL statement_timeout = " + (LIMIT_MILLIS - SLACK_MILLIS)
            + "; SET LOCAL lock_timeout = 200; SET LOCAL idle_in_transaction_session_timeout = " + LIMIT_MILLIS
            + "; SET LOCAL TimeZone = 'UTC'; SET LOCAL max_parallel_workers_per_gather = 0; SET LOCAL jit = off";

    /** For a batch of a read: the queries that follow it see the database as it is then. */
    public static final String NEW_SNAPSHOT = "ROLLBACK AND CHAIN; " + SETTINGS;

    /** Asks how long the statement took, since no quicker one tells how much of its time was the network's. */
    private static final String ALONE_ENDS = "\n; SELECT date_part('epoch', clock_timestamp() - now()); ROLLBACK";

    private final Handle handle;
    private final boolean writes;
    private boolean piecemeal;
    private long began = System.nanoTime();
    /** Commands that go before the next statement. A batch takes them along, and so saves their round trip. */
    private String pending;

    private long timeoutGoodUntilMillis = SLACK_MILLIS;
    private long roundTripNanos = Long.MAX_VALUE;
    private long spentNanos;
    private long statements;

    Transaction(Handle handle, boolean writes) {
        this.handle = handle;
        this.writes = writes;
        pending = (writes ? WRITE : READ) + SETTINGS + "; ";
        handle.setSqlLogger(new Stopwatch());
    }

    /** With none of the limits set. */
    Handle handle() {
        return handle;
    }

    /** Sends the batch's statements in one round trip, and fills in their results. */
    public void run(Batch batch) {
        if (piecemeal) {
            restart();
        }
        keepWithinLimit();
        long sent = System.nanoTime();
        try {
            long worked =
                    Math.round(1e6 * batch.execute(handle.getConnection(), pending, piecemeal ? "; ROLLBACK" : ""));
            spentNanos += worked;
            if (!piecemeal) {
                pending = "";
                roundTripNanos = Math.min(roundTripNanos, Math.max(0, System.nanoTime() - sent - worked));
                statements++;
            }
        } catch (SQLException failure) {
            spentNanos += System.nanoTime() - sent;
            throw new UnableToExecuteStatementException(failure, null);
        }
    }

    /** Runs what a method adds to a batch, and returns its answer. */
    public <T> T run(Function<Batch, Supplier<T>> question) {
        Batch batch = new Batch();
        Supplier<T> answer = question.apply(batch);
        run(batch);
        return answer.get();
    }

    /** Runs a batch that the server may refuse. If it does, no result is filled in and the transaction can go on. */
    public boolean tryRun(Batch batch) {
        try {
            run(batch.startingWith("SAVEPOINT refusable"));
            return true;
        } catch (UnableToExecuteStatementException refused) {
            if (piecemeal) {
                restart();
            } else {
                pending = "";
                handle.execute("ROLLBACK TO refusable");
            }
            return false;
        }
    }

    /**
     * Runs queries that need no common snapshot, each in a transaction of its own that takes one round trip. So any
     * number of them fit on a slow link. The first ends this transaction, and what follows the work begins a new one.
     */
    public <T extends @Nullable Object> T piecemeal(Supplier<T> work) {
        if (writes) {
            throw new IllegalStateException("A write must stay one transaction");
        }
        boolean before = piecemeal;
        piecemeal = true;
        try {
            return work.get();
        } finally {
            piecemeal = before;
        }
    }

    /** A statement that returns rows. Bind values by {@code :name}; {@link Sql} fills in identifiers. */
    public Query query(String sql) {
        if (piecemeal) {
            restart();
            return handle.createQuery(pending + sql + ALONE_ENDS).addCustomizer(new Alone());
        }
        sendPending();
        return handle.createQuery(sql);
    }

    /** The same, with the values that its fragments brought already bound. */
    public Query query(Sql sql) {
        return query(sql.text()).bindMap(sql.values());
    }

    /** A statement that returns no rows. */
    public Update update(String sql) {
        sendPending();
        return handle.createUpdate(sql);
    }

    /** Whether a statement failed because it waited too long for a lock. */
    public static boolean isLockTimeout(RuntimeException failure) {
        return failure.getCause() instanceof SQLException refusal && "55P03".equals(refusal.getSQLState());
    }

    public Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - began);
    }

    /** The database time taken so far, in milliseconds: what the statements took, less their trips over the network. */
    public double spentMillis() {
        return spentNanos / 1e6;
    }

    /** The part of {@link #elapsed} that statements spent on the network. */
    public Duration inTransit() {
        return Duration.ofNanos(roundTripNanos * (statements - 1));
    }

    /** Whether that many more quick statements would fit, on a link as slow as this one. */
    public boolean hasTimeFor(int more) {
        return elapsed().plusNanos(roundTripNanos * more).toMillis() < LIMIT_MILLIS - SLACK_MILLIS / 2;
    }

    /** Whether most of the limit went on something other than the database: a busy computer, or one just starting. */
    boolean wasSlowedByClient() {
        return elapsed().toMillis() - spentMillis() > LIMIT_MILLIS / 2.0;
    }

    /** It costs a round trip only if a transaction is open. */
    private void restart() {
        try {
            handle.getConnection().rollback();
        } catch (SQLException failure) {
            throw new UnableToExecuteStatementException(failure, null);
        }
        pending = READ + SETTINGS + "; ";
        statements = 0;
        timeoutGoodUntilMillis = SLACK_MILLIS;
        began = System.nanoTime();
    }

    private void sendPending() {
        keepWithinLimit();
        if (!pending.isEmpty()) {
            boolean first = statements == 0;
            handle.execute(pending);
            pending = "";
            began = first ? System.nanoTime() : began;
        }
    }

    private void keepWithinLimit() {
        began = statements == 0 ? System.nanoTime() : began;
        long elapsed = elapsed().toMillis();
        if (elapsed <= timeoutGoodUntilMillis) {
            return;
        }
        long left = LIMIT_MILLIS - elapsed;
        if (left < SLACK_MILLIS / 4) {
            throw new DatabaseException(
                    Kind.TOO_SLOW,
                    wasSlowedByClient()
                            ? "This computer or its link to the database is too slow for Weir to finish within the two seconds that it allows a transaction. Try again when it is less busy."
                            : "The database took too long to answer, so Weir ended its transaction.");
        }
        // Statements may start in the first half of the time left, and run for the other half. So a slow link seldom
        // pays for this extra round trip.
        timeoutGoodUntilMillis = elapsed + left / 2;
        pending += "SET LOCAL statement_timeout = " + left / 2 + "; ";
    }

    /** Finds a piecemeal query's rows among the answers to the commands around it. */
    private final class Alone implements StatementCustomizer {
        @Override
        public void afterExecution(PreparedStatement statement, StatementContext context) throws SQLException {
            Batch.rowsFrom(statement, statement.getResultSet() != null);
            context.addCleanable(() -> spentNanos += Math.round(1e9 * Batch.clock(Batch.rowsFrom(statement, false))));
        }
    }

    private final class Stopwatch implements SqlLogger {
        @Override
        public void logAfterExecution(StatementContext context) {
            if (piecemeal) {
                return;
            }
            long nanos = context.getElapsedTime(ChronoUnit.NANOS);
            // The quickest statement, usually the first, is nearly all network.
            roundTripNanos = Math.min(roundTripNanos, nanos);
            statements++;
            spentNanos += nanos - roundTripNanos;
        }

        @Override
        public void logException(StatementContext context, SQLException failure) {
            spentNanos += piecemeal ? context.getElapsedTime(ChronoUnit.NANOS) : 0;
            logAfterExecution(context);
        }
    }
}
