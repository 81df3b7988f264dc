package weir.identity;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import weir.db.libpq.Keyword;
import weir.db.libpq.Source;
import weir.identity.VisitTable.Row;
import weir.mapping.QueueConnection;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.spec.SqlFragment;
import weir.model.DatabaseException;
import weir.model.QueueIdentity;
import weir.sql.Sql;
import weir.store.AppFolders;
import weir.store.SqliteFile;

/**
 * The servers that Weir has reached from this computer, and by which addresses. Several Weirs may use it at once. All
 * calls block. None fails: if the server or the file cannot be read, a queue is known by its address.
 */
public final class KnownServers {
    private static final long MAX_BYTES = 50_000_000;
    private static final Pattern LOOPBACK = Pattern.compile("(localhost|127\\.[\\d.]+|\\[::1]):\\d+");

    /** Gives the identity of a table from what the journal recorded of it. */
    @FunctionalInterface
    public interface Lookup {
        QueueIdentity tableAt(
                String address, String database, String table, @Nullable String systemId, @Nullable String started);
    }

    private final Path file;

    public KnownServers(AppFolders home) {
        file = home.data().resolve("history").resolve("servers.db");
    }

    /** Asks the server that the connection reads from which one it is, and remembers the answer. */
    public Identification identify(QueueConnection connection) {
        Source source = connection.profile().source();
        MappedQueue queue = connection.queue();
        Optional<ServerVisit> visit = attempt(() -> ServerVisit.read(connection.database(), queue));
        try {
            return write(handle -> {
                visit.ifPresent(now ->
                        remember(handle, now, source, connection.profile().primaryLogin()));
                VisitTable visits = VisitTable.read(handle);
                Predicate<ServerVisit> here = any -> any.isAt(ServerVisit.addressOf(source), source.database());
                return visits.latest(visit.map(now -> here.and(now::isSameRun)).orElse(here))
                        .map(reached -> identification(visits, reached, queue))
                        .orElseGet(() -> new Identification(byAddress(source, queue), List.of(), false, null));
            });
        } catch (DatabaseException unusable) {
            String problem = "History and alert rules from this server's other addresses cannot be found. ";
            return new Identification(byAddress(source, queue), List.of(), false, problem + unusable.getMessage());
        }
    }

    /** Remembers the server that actions go to, so that the journal's records of it can be told from a copy's. */
    public void visitPrimary(QueueConnection connection) {
        attempt(() -> {
            ServerVisit now = ServerVisit.read(connection.primary(), connection.queue());
            return write(handle -> remember(handle, now, connection.primary().source(), null));
        });
    }

    /** Goes by the visits that are remembered now. */
    public Lookup lookup() {
        VisitTable visits = attempt(() -> write(VisitTable::read)).orElse(new VisitTable(List.of()));
        return (address, database, table, systemId, started) -> visits.recorded(address, database, systemId, started)
                .flatMap(row -> visits.of(row.server()).findFirst())
                .map(first -> new QueueIdentity(first.name(), first.visit().database(), table, null, null))
                .orElse(new QueueIdentity(ServerVisit.numeric(address), database, table, null, null));
    }

    /** The queue's identity if that is the first address at which its server is seen. */
    public static QueueIdentity byAddress(Source source, MappedQueue queue) {
        return identity(ServerVisit.addressOf(source), source.database(), queue);
    }

    private static long remember(Handle handle, ServerVisit now, Source source, @Nullable Source primary) {
        VisitTable visits = VisitTable.read(handle);
        boolean mayBeTunnel = LOOPBACK.matcher(now.address()).matches()
                || source.get(Keyword.HOSTADDR).isPresent();
        TreeSet<Long> servers = visits.serversReachedBy(now, mayBeTunnel);
        if (primary == null || !now.standby()) {
            return visits.remember(handle, now, servers);
        }
        // A standby holds the same queue as the primary that its connection names.
        ServerVisit named = now.ofPrimary(primary);
        Optional<Row> known = visits.latest(earlier -> earlier.isAt(named.address(), named.database()));
        known.filter(row -> now.mayShareSystemId(row.visit().systemId())).ifPresent(row -> servers.add(row.server()));
        long server = visits.remember(handle, now, servers);
        if (known.isEmpty()) {
            VisitTable.read(handle).remember(handle, named, new TreeSet<>(List.of(server)));
        }
        return server;
    }

    private static Identification identification(VisitTable visits, Row reached, MappedQueue queue) {
        List<QueueIdentity> all = visits.of(reached.server())
                .flatMap(row -> spellings(row.name())
                        .map(name -> identity(name, row.visit().database(), queue)))
                .distinct()
                .toList();
        boolean addressReused = !reached.name().equals(reached.visit().address());
        return new Identification(all.getFirst(), all.subList(1, all.size()), addressReused, null);
    }

    private static Stream<String> spellings(String address) {
        return Stream.of(
                address, ServerVisit.numeric(address), address.replaceFirst("^127\\.0\\.0\\.1:", "localhost:"));
    }

    private static QueueIdentity identity(String server, String database, MappedQueue queue) {
        SqlFragment where = queue.mapping().jobs().where();
        String filter = where == null ? null : evenlySpaced(where.text());
        return new QueueIdentity(
                server, database, queue.name(), filter, queue.jobs().scope());
    }

    /** Reformatting the SQL must not start a new history. Spaces inside quotes are part of a value, and stay. */
    private static String evenlySpaced(String sql) {
        return sql.strip().replaceAll("('[^']*'|\"[^\"]*\")|\\s+", "$1 ");
    }

    /** On a full or read-only disk, what is known still counts, and what is learnt is not kept. */
    private <T> T write(Function<Handle, T> work) {
        SqliteFile store = new SqliteFile(file, List.of(Sql.load(KnownServers.class, "format-1")), MAX_BYTES);
        try (store) {
            return store.write(work);
        } catch (DatabaseException unusable) {
            if (store.isDamaged()) {
                throw unusable;
            }
            try (SqliteFile copy = store.copyInMemory()) {
                return copy.write(work);
            } catch (DatabaseException unreadable) {
                throw unusable;
            }
        }
    }

    private static <T> Optional<T> attempt(Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (DatabaseException failure) {
            LoggerFactory.getLogger(KnownServers.class).warn("Going by the server's address alone", failure);
            return Optional.empty();
        }
    }
}
