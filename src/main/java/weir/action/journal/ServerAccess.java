package weir.action.journal;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.db.Batch;
import weir.db.Transaction;
import weir.db.libpq.Source;
import weir.mapping.resolve.MappedQueue;
import weir.sql.Sql;

/**
 * What the primary says of itself and of the role, asked before anything is offered and again before it is done.
 *
 * @param now the database's clock
 * @param triggers a table that actions write has a trigger, which may write the same rows again
 * @param readOnly why nothing can be written here, whatever the role's rights; null if it can
 */
public record ServerAccess(
        Instant now,
        String role,
        ActionPlace queue,
        @Nullable SharedAuditTable shared,
        boolean triggers,
        @Nullable String readOnly) {

    private static final Sql SERVER = Sql.load(ServerAccess.class, "server");
    private static final Sql OIDS = Sql.load(ServerAccess.class, "oids");

    public static ServerAccess read(Transaction transaction, Source source, MappedQueue queue) {
        return transaction.run(batch -> read(batch, source, queue));
    }

    public static Supplier<ServerAccess> read(Batch batch, Source source, MappedQueue queue) {
        SharedAuditTable audit = new SharedAuditTable(queue);
        String[] tables = Stream.of(queue.jobs(), queue.pages(), queue.outbox())
                .filter(Objects::nonNull)
                .map(table -> table.relation().sql())
                .toArray(String[]::new);
        return batch.query(
                        SERVER.with("oids", oids(queue))
                                .bind("audit", audit.table())
                                .bind("tables", tables),
                        server -> new ServerAccess(
                                OffsetDateTime.parse(server.getString("now")).toInstant(),
                                server.getString("role"),
                                new ActionPlace(
                                        source.host(),
                                        source.port() + source.access().via(),
                                        server.getString("database"),
                                        queue.name(),
                                        queue.jobs().scope(),
                                        server.getString("cluster"),
                                        server.getString("started"),
                                        String.valueOf(server.getString("oids"))),
                                server.getBoolean("audited") ? audit : null,
                                server.getBoolean("triggers"),
                                whyReadOnly(server, source)))
                .rows()::getFirst;
    }

    private static @Nullable String whyReadOnly(ResultSet server, Source source) throws SQLException {
        if (server.getBoolean("standby")) {
            return source.address() + " is a standby, which cannot be written to. Give the connection its primary.";
        }
        return server.getBoolean("read_only")
                ? "The role \"" + server.getString("role")
                        + "\" is kept read-only by default_transaction_read_only. Use another role."
                : null;
    }

    /** The SQL for {@link ActionPlace#oids}. */
    public static String oids(MappedQueue queue) {
        return OIDS.with("table", Sql.literal(queue.jobs().relation().sql()))
                .text()
                .strip();
    }
}
