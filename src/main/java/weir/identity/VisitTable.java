package weir.identity;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jspecify.annotations.Nullable;
import weir.sql.Sql;

/** Every remembered {@link ServerVisit}, oldest first, and the rules for which of them were to one server. */
record VisitTable(List<Row> rows) {
    /** The table's SQL explains {@code server} and {@code name}. */
    record Row(long server, String name, ServerVisit visit) {}

    static VisitTable read(Handle handle) {
        RowMapper<ServerVisit> visits = ConstructorMapper.of(ServerVisit.class);
        return new VisitTable(handle.createQuery("SELECT * FROM visits ORDER BY id")
                .map((row, context) -> new Row(row.getLong("server"), row.getString("name"), visits.map(row, context)))
                .list());
    }

    /** Stores a visit as one to those servers, which thereby become one, or to a new server if there are none. */
    long remember(Handle handle, ServerVisit visit, TreeSet<Long> servers) {
        long server = servers.isEmpty() ? rows.size() + 1 : servers.first();
        servers.forEach(other -> handle.createUpdate("UPDATE visits SET server = :server WHERE server = :other")
                .bind("server", server)
                .bind("other", other)
                .execute());
        boolean addressWasAnothers = first(earlier -> earlier.isAt(visit.address(), visit.database()))
                .filter(owner -> !servers.contains(owner.server()))
                .isPresent();
        handle.createUpdate(Sql.load(VisitTable.class, "remember").text())
                .bindMethods(visit)
                .bind("server", server)
                .bind("name", visit.address() + (addressWasAnothers ? " since " + visit.started() : ""))
                .execute();
        return server;
    }

    /**
     * The known servers that a visit proves to be the one that it reached.
     *
     * @param mayBeTunnel if not, the address stands for the server, even across a failover or a rebuild
     */
    TreeSet<Long> serversReachedBy(ServerVisit now, boolean mayBeTunnel) {
        TreeSet<Long> servers = new TreeSet<>();
        List<Row> candidates = rows.stream()
                .filter(row -> row.visit().realDatabase().equals(now.realDatabase()))
                .sorted(Comparator.comparingDouble(row -> -row.visit().seenAt()))
                .toList();
        candidates.stream().filter(row -> now.isSameRun(row.visit())).forEach(row -> servers.add(row.server()));
        boolean runIsKnown = !servers.isEmpty();
        candidates.stream()
                .filter(row -> now.isCleanRestartOf(row.visit()) && !ranAlongside(row.server(), now, servers))
                .findFirst()
                .ifPresent(row -> servers.add(row.server()));
        Stream<Row> atAddress = candidates.stream().filter(row -> row.visit().isAt(now.address(), now.database()));
        Stream<Row> continued = mayBeTunnel
                ? atAddress.filter(row -> now.mayContinue(row.visit()) && !ranAlongside(row.server(), now, servers))
                // A name that was pointed at an unrelated server, which Weir knows, must not join the two.
                : atAddress.filter(
                        row -> !runIsKnown || now.mayShareSystemId(row.visit().systemId()));
        continued.findFirst().ifPresent(row -> servers.add(row.server()));
        return servers;
    }

    private boolean ranAlongside(long candidate, ServerVisit now, TreeSet<Long> reached) {
        if (reached.contains(candidate)) {
            return false;
        }
        List<ServerVisit> ours = Stream.concat(
                        Stream.of(now), reached.stream().flatMap(this::of).map(Row::visit))
                .toList();
        return of(candidate).anyMatch(row -> ours.stream().anyMatch(row.visit()::ranAlongside));
    }

    Stream<Row> of(long server) {
        return rows.stream().filter(row -> row.server() == server);
    }

    Optional<Row> first(Predicate<ServerVisit> test) {
        return rows.stream().filter(row -> test.test(row.visit())).findFirst();
    }

    Optional<Row> latest(Predicate<ServerVisit> test) {
        return rows.stream()
                .filter(row -> test.test(row.visit()))
                .max(Comparator.comparingDouble(row -> row.visit().seenAt()));
    }

    /**
     * The server of something that the journal recorded. An older Weir remembered no visits, so its actions go to the
     * first server seen at their address or, failing that, with their system identifier.
     */
    Optional<Row> recorded(String address, String database, @Nullable String systemId, @Nullable String started) {
        Predicate<ServerVisit> sameDatabase = visit -> visit.realDatabase().equals(database);
        if (started == null) {
            return latest(visit -> visit.isAt(address, database));
        }
        return first(sameDatabase.and(visit -> visit.started().equals(started)))
                .or(() -> first(sameDatabase.and(visit -> visit.isAt(address) && visit.mayShareSystemId(systemId))))
                .or(() -> first(sameDatabase.and(visit -> systemId != null && systemId.equals(visit.systemId()))))
                .or(() -> first(sameDatabase.and(visit -> visit.isAt(address))));
    }
}
