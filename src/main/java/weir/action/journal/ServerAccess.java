package weir.action.journal;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.db.libpq.Source;
import weir.mapping.resolve.MappedQueue;
import weir.model.DatabaseException;
import weir.model.DatabaseException.Kind;
import weir.sql.Sql;

/**
 * What the primary says of itself and of the role, asked before anything is offered and again before it is done.
 *
 * @param now the database's clock
 * @param triggers a table that actions write has a trigger, which may write the same rows again
 * @param obstacle why nothing can be written here, whatever the role's rights; null if it can
 */
public record ServerAccess(
        Instant now,
        String role,
        ActionPlace queue,
        @Nullable SharedAuditTable shared,
        boolean triggers,
        @Nullable DatabaseException obstacle) {

    private static final Sql SERVER = Sql.load(ServerAccess.class, "server");
    private static final Sql OIDS = Sql.load(ServerAccess.class, "oids");
    private static final String CLUSTER =
            Sql.load(ServerAccess.class, "cluster").text();

    public static ServerAccess read(Transaction transaction, Source source, MappedQueue queue) {
        SharedAuditTable audit = new SharedAuditTable(queue);
        Map<String, Object> server = transaction
                .query(SERVER.with("oids", oids(queue)).text())
                .bind("audit", audit.table())
                .bindArray(
                        "tables",
                        String.class,
                        Stream.of(queue.jobs(), queue.pages(), queue.outbox())
                                .filter(Objects::nonNull)
                                .map(table -> table.relation().sql())
                                .toList())
                .mapToMap()
                .one();
        String cluster = is(server, "cluster_readable")
                ? transaction.query(CLUSTER).mapTo(String.class).one()
                : null;
        String role = String.valueOf(server.get("role"));
        SharedAuditTable shared = is(server, "audited") ? audit : null;
        DatabaseException obstacle = null;
        if (is(server, "standby")) {
            obstacle = new DatabaseException(
                    Kind.READ_ONLY,
                    source.address() + " is a standby, which cannot be written to. Give the connection its primary.",
                    null);
        } else if (is(server, "read_only")) {
            obstacle = new DatabaseException(
                    Kind.READ_ONLY,
                    "The role \"" + role + "\" is kept read-only by default_transaction_read_only. Use another role.",
                    null);
        }
        return new ServerAccess(
                OffsetDateTime.parse(String.valueOf(server.get("now"))).toInstant(),
                role,
                new ActionPlace(
                        source.host(),
                        source.port(),
                        String.valueOf(server.get("database")),
                        queue.name(),
                        queue.jobs().scope(),
                        cluster,
                        String.valueOf(server.get("started")),
                        String.valueOf(server.get("oids"))),
                shared,
                is(server, "triggers"),
                obstacle);
    }

    /** The SQL for {@link ActionPlace#oids}. */
    public static String oids(MappedQueue queue) {
        return OIDS.with("table", Sql.literal(queue.jobs().relation().sql()))
                .text()
                .strip();
    }

    public static boolean is(Map<String, Object> row, String column) {
        return Boolean.TRUE.equals(row.get(column));
    }
}
