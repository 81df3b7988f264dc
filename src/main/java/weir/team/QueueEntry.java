package weir.team;

import java.util.List;
import java.util.TreeSet;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.SqlStatement;
import weir.identity.TeamVisit;
import weir.model.QueueIdentity;
import weir.secrets.Secrets;
import weir.sql.Sql;

/**
 * What a team's store has of a queue.
 *
 * @param id its number; 0 if the store does not have it
 * @param ofTable the numbers of all queues of its table, whose actions are listed together
 */
record QueueEntry(long id, List<Long> ofTable) {

    private record Row(long id, boolean wanted) {}

    /** It only reads. */
    static QueueEntry find(Handle store, TeamVisit visit) {
        List<Row> rows = bind(
                        store.createQuery(Sql.load(QueueEntry.class, "queues").text()), visit.queue())
                .bindArray("servers", Long.class, visit.servers(store))
                .map((row, _) -> new Row(row.getLong("id"), row.getBoolean("wanted")))
                .list();
        List<Long> ofTable = rows.stream().map(Row::id).toList();
        return rows.isEmpty() || !rows.getFirst().wanted()
                ? new QueueEntry(0, ofTable)
                : new QueueEntry(rows.getFirst().id(), ofTable);
    }

    /** Notes the visit, by which others find the server, and adds the queue if it is new. */
    static QueueEntry register(Handle store, TeamVisit visit) {
        TeamSchema.script(store, "LOCK visits IN EXCLUSIVE MODE");
        TreeSet<Long> servers = visit.servers(store);
        long server = visit.remember(store, servers);
        store.createUpdate("UPDATE queues SET server = :server WHERE server = ANY (:servers) AND server <> :server")
                .bind("server", server)
                .bindArray("servers", Long.class, servers)
                .execute();
        if (find(store, visit).id() == 0) {
            QueueIdentity queue = visit.queue();
            bind(
                            store.createUpdate(
                                    "INSERT INTO queues (server, table_name, row_filter, named_queue, description)"
                                            + " VALUES (:server, :table, :filter, :named, :description)"),
                            queue)
                    .bind("server", server)
                    .bind("description", queue.table() + " in " + queue.server() + "/" + queue.database())
                    .execute();
        }
        return find(store, visit);
    }

    private static <S extends SqlStatement<S>> S bind(S statement, QueueIdentity queue) {
        return statement
                .bind("table", queue.table())
                .bind("filter", queue.rowFilter() == null ? null : digest(queue.rowFilter()))
                .bind("named", queue.namedQueue());
    }

    /** A filter that quotes a secret is stored masked, with a hash that keeps it apart from others. */
    private static String digest(String filter) {
        String masked = Secrets.USUAL.mask(filter);
        return masked.equals(filter) ? filter : masked + " " + Integer.toHexString(filter.hashCode());
    }
}
