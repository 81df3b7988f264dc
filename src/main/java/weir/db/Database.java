package weir.db;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool.PoolInitializationException;
import java.net.InetAddress;
import java.sql.SQLException;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Handles;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.statement.StatementExceptions;
import org.jspecify.annotations.Nullable;
import weir.db.libpq.LibpqEnvironment;
import weir.db.libpq.Source;
import weir.model.DatabaseException;
import weir.sql.NamedParameters;

/**
 * A pool of at most three connections to one database. All work runs in short transactions that use only SET LOCAL, so
 * no setting outlives one or leaks through PgBouncer. Every method throws {@link DatabaseException}.
 */
public final class Database implements AutoCloseable {
    private static final int CONNECTIONS = 3;
    private static final int READ_TRIES = 4;

    private final Source source;
    private final Connector connector;
    private final HikariDataSource pool;
    private final Jdbi jdbi;
    /** One connection stays free for polling, so that searches and actions never starve the live view. */
    private final Semaphore onDemand = new Semaphore(CONNECTIONS - 1, true);

    /** Connects, so that a wrong address or password shows at once. */
    public static Database open(Source source) {
        return open(source, LibpqEnvironment.current());
    }

    public static Database open(Source source, LibpqEnvironment environment) {
        return new Database(source, environment);
    }

    private Database(Source source, LibpqEnvironment environment) {
        this.source = source;
        connector = new Connector(source, environment, InetAddress::getAllByName);
        try {
            pool = new HikariDataSource(poolConfig(connector));
        } catch (PoolInitializationException refused) {
            throw ErrorMessages.of(source, refused);
        }
        pool.getHikariConfigMXBean().setMinimumIdle(0);
        jdbi = NamedParameters.over(pool);
        jdbi.getConfig(Handles.class).setForceEndTransactions(false);
        // Bound values are customers' data, and exceptions reach the log.
        jdbi.getConfig(StatementExceptions.class).setMessageRendering(StatementExceptions.MessageRendering.NONE);
    }

    static HikariConfig poolConfig(Connector connector) {
        HikariConfig config = new HikariConfig();
        config.setDataSource(connector);
        config.setPoolName("weir");
        config.setMaximumPoolSize(CONNECTIONS);
        config.setIdleTimeout(30_000);
        // A connection that works is never retired: the password that opened it may have expired since.
        config.setMaxLifetime(0);
        config.setConnectionTimeout(4_000);
        config.setValidationTimeout(1_000);
        // Keeps the first connection, which the pool would otherwise close when no idle ones are wanted.
        config.setMinimumIdle(1);
        return config;
    }

    public Source source() {
        return source;
    }

    /** How the newest connection is protected. It never blocks. */
    public Encryption encryption() {
        return connector.encryption();
    }

    /**
     * Reads one consistent snapshot in a read-only transaction that ends within two seconds. If that time ran out
     * because this computer was slow, not the database, or if a standby cancelled it, the work is run again.
     */
    public <T extends @Nullable Object> T read(Function<Transaction, T> work) {
        return onDemand(false, work);
    }

    /** For queries that need no common snapshot: see {@link Transaction#piecemeal}. */
    public <T extends @Nullable Object> T readPiecemeal(Function<Transaction, T> work) {
        return read(transaction -> transaction.piecemeal(() -> work.apply(transaction)));
    }

    /** As {@link #read}, on the connection that is kept for the monitor. */
    public <T extends @Nullable Object> T poll(Function<Transaction, T> work) {
        return transact(false, work);
    }

    /**
     * Runs work in a READ COMMITTED transaction with the time limits of a read, and commits when it returns. If that
     * fails as {@code UNREACHABLE} after the work has returned, the commit may or may not have happened.
     */
    public <T extends @Nullable Object> T write(Function<Transaction, T> work) {
        return onDemand(true, work);
    }

    /**
     * Runs work on Weir's own tables, such as a team's, and commits when it returns. The work sets its own time limits,
     * and the caller keeps to three at once.
     */
    public <T extends @Nullable Object> T inOwnTables(Function<Handle, T> work) {
        return transact(true, transaction -> work.apply(transaction.handle()));
    }

    private <T extends @Nullable Object> T onDemand(boolean writes, Function<Transaction, T> work) {
        onDemand.acquireUninterruptibly();
        try {
            return transact(writes, work);
        } finally {
            onDemand.release();
        }
    }

    private <T extends @Nullable Object> T transact(boolean writes, Function<Transaction, T> work) {
        for (int tries = 1; ; tries++) {
            Transaction transaction = null;
            DatabaseException failure;
            // Returning a connection to the pool rolls back whatever was not committed.
            try (Handle handle = jdbi.open()) {
                handle.getConnection().setAutoCommit(false);
                transaction = new Transaction(handle, writes);
                T result = work.apply(transaction);
                if (writes) {
                    handle.getConnection().commit();
                }
                return result;
            } catch (JdbiException | SQLException refused) {
                failure = ErrorMessages.of(source, refused);
            } catch (DatabaseException ended) {
                failure = ended;
            } catch (RuntimeException unexpected) {
                // Closing the pool closes connections that are in use, and their work then fails with arbitrary
                // exceptions.
                throw pool.isClosed()
                        ? new DatabaseException(
                                DatabaseException.Kind.UNREACHABLE, "The connection was closed.", unexpected)
                        : unexpected;
            }
            // A read that was slowed by class loading fits when it is repeated. UNREACHABLE counts too, since the
            // server's idle timeout closes the connection.
            boolean timedOut = failure.kind() == DatabaseException.Kind.TOO_SLOW
                    || failure.kind() == DatabaseException.Kind.UNREACHABLE;
            boolean mayPass = failure.kind() == DatabaseException.Kind.CONFLICT
                    || (timedOut && transaction != null && transaction.wasSlowedByClient());
            if (writes || tries == READ_TRIES || !mayPass) {
                throw failure;
            }
        }
    }

    @Override
    public void close() {
        pool.close();
    }
}
