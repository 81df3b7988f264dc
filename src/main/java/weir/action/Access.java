package weir.action;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.connect.DatabaseException;
import weir.connect.DatabaseException.Kind;
import weir.connect.Source;
import weir.connect.Sql;
import weir.connect.Transaction;
import weir.mapping.Field;
import weir.mapping.MappedQueue;
import weir.mapping.MappedTable;

/**
 * What the primary says of itself and of the role, asked before anything is offered and again before it is done.
 *
 * @param now the database's clock
 * @param obstacle why no action can work here; null if they can
 */
record Access(
        Instant now,
        String role,
        QueueId queue,
        @Nullable SharedAudit shared,
        @Nullable DatabaseException obstacle) {

    private static final String SERVER = Sql.load(Access.class, "server").text();
    private static final String CLUSTER = Sql.load(Access.class, "cluster").text();
    private static final String RIGHTS = Sql.load(Access.class, "rights").text();

    private record Need(String table, String right, List<String> columns) {}

    static Access read(Transaction transaction, Source source, MappedQueue queue) {
        SharedAudit audit = new SharedAudit(queue);
        Map<String, Object> server = transaction
                .query(SERVER)
                .bind("audit", audit.table())
                .mapToMap()
                .one();
        String cluster = is(server, "cluster_readable")
                ? transaction.query(CLUSTER).mapTo(String.class).one()
                : null;
        String role = String.valueOf(server.get("role"));
        SharedAudit shared = is(server, "audited") ? audit : null;
        DatabaseException obstacle;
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
        } else {
            obstacle = lackingRight(transaction, queue, shared, role);
        }
        return new Access(
                OffsetDateTime.parse(String.valueOf(server.get("now"))).toInstant(),
                role,
                new QueueId(
                        source.host(),
                        source.port(),
                        String.valueOf(server.get("database")),
                        queue.name(),
                        cluster,
                        String.valueOf(server.get("started"))),
                shared,
                obstacle);
    }

    private static @Nullable DatabaseException lackingRight(
            Transaction transaction, MappedQueue queue, @Nullable SharedAudit shared, String role) {
        // Changing a job and not its pages, or not announcing it, would only seem to revive it.
        String unusable = queue.notes().stream()
                .filter(note -> note.startsWith("Pages are not shown"))
                .findFirst()
                .map(note -> "A job cannot be changed without its pages. " + note)
                .orElse(
                        queue.mapping().outboxDelivers() && queue.outbox() == null
                                ? "Workers hear of jobs only through the outbox, which is absent or closed to this role."
                                : null);
        if (queue.readOnly() != null) {
            return new DatabaseException(Kind.READ_ONLY, queue.readOnly(), null);
        }
        if (unusable != null) {
            return new DatabaseException(Kind.NO_RIGHT, unusable, null);
        }
        List<String> cures = new ArrayList<>();
        for (Need need : needs(queue, shared)) {
            Map<String, Object> has = transaction
                    .query(RIGHTS)
                    .bind("table", need.table())
                    .bind("right", need.right())
                    .bindArray("columns", String.class, need.columns())
                    .mapToMap()
                    .one();
            String to = " TO " + Sql.identifier(role);
            if (!is(has, "granted")) {
                String columns = need.columns().stream().map(Sql::identifier).collect(Collectors.joining(", "));
                cures.add("GRANT " + need.right() + (columns.isEmpty() ? "" : " (" + columns + ")") + " ON "
                        + need.table() + to + ";");
            }
            if (!is(has, "admitted")) {
                cures.add("CREATE POLICY weir_acts ON " + need.table() + " FOR " + need.right() + to
                        + (need.right().equals("INSERT") ? " WITH CHECK (true);" : " USING (true);"));
            }
        }
        return cures.isEmpty()
                ? null
                : new DatabaseException(
                        Kind.NO_RIGHT,
                        "The role \"" + role + "\" may not change this queue. Its owner can allow that with: "
                                + String.join(" ", cures),
                        null);
    }

    private static List<Need> needs(MappedQueue queue, @Nullable SharedAudit shared) {
        List<Need> needs = new ArrayList<>(List.of(need(queue.jobs(), "UPDATE", Writes.WRITTEN)));
        if (queue.pages() != null) {
            needs.add(need(queue.pages(), "UPDATE", Writes.WRITTEN));
        }
        if (queue.outbox() != null && queue.mapping().outboxDelivers()) {
            needs.add(need(queue.outbox(), "INSERT", List.of(Field.JOB, Field.CREATED_AT)));
        }
        if (shared != null) {
            needs.add(new Need(shared.table(), "INSERT", SharedAudit.WRITTEN));
        }
        return needs;
    }

    private static Need need(MappedTable table, String right, List<Field> fields) {
        return new Need(
                table.relation().sql(),
                right,
                fields.stream()
                        .filter(table::has)
                        .map(field -> table.definition(field).name())
                        .toList());
    }

    private static boolean is(Map<String, Object> row, String column) {
        return Boolean.TRUE.equals(row.get(column));
    }
}
