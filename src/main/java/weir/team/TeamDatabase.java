package weir.team;

import java.io.UncheckedIOException;
import java.nio.BufferUnderflowException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import weir.db.Database;
import weir.db.libpq.Source;
import weir.model.DatabaseException;
import weir.model.DatabaseException.Kind;
import weir.model.UsageException;
import weir.store.Store;
import weir.store.Tables;

/**
 * The connections to a team's store, made at first use. While the store is down, calls fail at once, so that nothing
 * queues up behind it. Every method blocks, and throws {@link DatabaseException}.
 */
final class TeamDatabase implements AutoCloseable {
    /** Each has one connection, so that a long import delays no alert, and neither costs a recorder its lead. */
    enum Lane {
        LEAD,
        ALERTS,
        HISTORY
    }

    /** The idle timeout frees the locks of a recorder whose link has died. The statement's is below the socket's. */
    private static final String SETTINGS = "SET TRANSACTION ISOLATION LEVEL READ COMMITTED;"
            + " SET LOCAL search_path = weir, pg_temp; SET LOCAL statement_timeout = 4500; SET LOCAL jit = off;"
            + " SET LOCAL idle_in_transaction_session_timeout = 5000";

    private static final Duration DOWN_FOR = Duration.ofSeconds(8);
    /** Seldom enough not to lock an account. */
    private static final Duration REFUSED_FOR = Duration.ofMinutes(5);

    private record Outage(DatabaseException failure, long until, boolean refused) {}

    private final String name;
    private final Supplier<Source> login;
    private final Map<Lane, Semaphore> lanes = new EnumMap<>(Lane.class);
    private @Nullable Database database;
    private boolean closed;
    private volatile boolean used;
    private volatile @Nullable Outage outage;

    TeamDatabase(String name, Supplier<Source> login) {
        this.name = name;
        this.login = login;
        for (Lane lane : Lane.values()) {
            lanes.put(lane, new Semaphore(1, true));
        }
    }

    /** One transaction. Work in the lane {@code LEAD} is tried in an outage too, and so finds out when that is over. */
    <T extends @Nullable Object> T run(Lane lane, Function<Handle, T> work) {
        return run(lane, "", work);
    }

    private <T extends @Nullable Object> T run(Lane lane, String first, Function<Handle, T> work) {
        Semaphore turn = Objects.requireNonNull(lanes.get(lane));
        turn.acquireUninterruptibly();
        try {
            Outage known = outage;
            if (known != null && System.nanoTime() - known.until() < 0 && (lane != Lane.LEAD || known.refused())) {
                throw known.failure();
            }
            return attempt(first, lane == Lane.LEAD || known != null || !used, work);
        } finally {
            turn.release();
        }
    }

    private <T extends @Nullable Object> T attempt(String first, boolean checksFormat, Function<Handle, T> work) {
        Database open = connected();
        try {
            T result = open.inOwnTables(handle -> {
                TeamSchema.script(handle, SETTINGS + first);
                if (checksFormat) {
                    requireFormat(handle);
                }
                return work.apply(handle);
            });
            outage = null;
            used = true;
            return result;
        } catch (DatabaseException failure) {
            throw failure.kind() == Kind.UNREACHABLE ? down(failure, false) : explained(failure);
        } catch (BufferUnderflowException | UncheckedIOException | JacksonException garbled) {
            throw new DatabaseException(
                    Kind.OTHER, "The team's store holds a row that is not as Weir writes it.", garbled);
        }
    }

    /** A newer Weir may have migrated the schema since this one connected. */
    private void requireFormat(Handle handle) {
        try {
            TeamSchema.requireCurrent(handle);
        } catch (DatabaseException other) {
            down(other, false);
            throw other;
        }
    }

    private synchronized Database connected() {
        if (closed) {
            throw new DatabaseException(Kind.UNREACHABLE, "The connection to the team's store was closed.");
        }
        if (database == null) {
            try {
                database = Database.open(login.get());
            } catch (DatabaseException failure) {
                throw down(failure, failure.kind() == Kind.PASSWORD || failure.kind() == Kind.NO_RIGHT);
            } catch (UsageException wrong) {
                throw down(new DatabaseException(Kind.OTHER, String.valueOf(wrong.getMessage()), wrong), false);
            }
        }
        return database;
    }

    private DatabaseException down(DatabaseException failure, boolean refused) {
        DatabaseException explained = new DatabaseException(failure.kind(), unusable(failure.getMessage()), failure);
        outage = new Outage(explained, System.nanoTime() + (refused ? REFUSED_FOR : DOWN_FOR).toNanos(), refused);
        return explained;
    }

    private String unusable(@Nullable String why) {
        return "The team's store at " + name + " cannot be used. " + why;
    }

    /** The usual sentences speak of a queue. */
    private DatabaseException explained(DatabaseException failure) {
        String why = switch (failure.sqlState()) {
            // A schema that the role may not use is left out of the search path.
            case "42P01", "3F000" ->
                "It has no schema of Weir's that this role may use. Run \"weir team init\" and the grants that it prints.";
            case "55P03", "57014" -> "It took too long to answer.";
            default -> failure.getMessage();
        };
        return failure.sqlState().equals("42501")
                ? failure
                : new DatabaseException(failure.kind(), unusable(why), failure);
    }

    /** One queue's rows. Writers of its history take turns, as they do in a file. */
    Store storeOf(Lane lane, LongSupplier queue) {
        return new Store() {
            @Override
            public <T extends @Nullable Object> T read(Function<Tables, T> work) {
                long id = queue.getAsLong();
                return run(lane, handle -> work.apply(new Tables(handle, id)));
            }

            @Override
            public <T extends @Nullable Object> T write(Function<Tables, T> work) {
                long id = queue.getAsLong();
                String lock =
                        lane == Lane.HISTORY ? "; SELECT FROM queues WHERE id = " + id + " FOR NO KEY UPDATE" : "";
                return run(lane, lock, handle -> work.apply(new Tables(handle, id)));
            }
        };
    }

    /** Does work that takes one of the team's roles, and names that role if the store refuses. */
    static <T extends @Nullable Object> T needing(String role, Supplier<T> work) {
        try {
            return work.get();
        } catch (DatabaseException failure) {
            throw failure.sqlState().equals("42501")
                    ? new DatabaseException(
                            Kind.NO_RIGHT,
                            "That takes the role " + role + " in the team's store, which this login does not have.",
                            failure)
                    : failure;
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (database != null) {
            database.close();
        }
    }
}
