package weir.monitor.tracking;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.db.catalog.Relation;
import weir.mapping.resolve.MappedQueue;
import weir.model.ServerStatus;
import weir.sql.Sql;

/**
 * The server's clock, statistics counters and schema fingerprints, read without touching the table's rows. It is a
 * poll's first statement, so it also fixes the poll's snapshot.
 *
 * @param now the database's clock, in epoch seconds like every time in this package
 * @param storage changes when the table is truncated, rewritten or swapped, or gains or loses a partition
 * @param columns changes when one of the queue's tables gains, loses, renames or retypes a column, or its enum a value
 * @param counters null where the server keeps none, as on a standby
 */
public record ServerProbe(
        double now,
        TransactionSnapshot visibility,
        ServerStatus server,
        String storage,
        long columns,
        @Nullable Counters counters) {
    private static final Sql PROBE = Relation.overTree(ServerProbe.class, "probe");
    private static final String LAG = Sql.load(ServerProbe.class, "standby-lag").text();

    /**
     * The server's running totals of rows written. They trail the truth by up to ten seconds, and can be reset.
     *
     * @param live an estimate of the table's rows, which moves only with committed inserts and deletes until the next
     *     of the {@code estimates} that VACUUM and ANALYZE make
     */
    public record Counters(long inserted, long updated, long deleted, long live, long estimates) {
        public boolean resetSince(Counters earlier) {
            return inserted < earlier.inserted || updated < earlier.updated || deleted < earlier.deleted;
        }

        /** Leaves out inserts that were rolled back, whenever the live estimate can tell. */
        public long insertedSince(Counters earlier) {
            long attempted = inserted - earlier.inserted;
            return estimates == earlier.estimates
                    ? Math.clamp(live - earlier.live + deleted - earlier.deleted, 0, attempted)
                    : attempted;
        }
    }

    /** A standby that was current at {@code caughtUpAt} is no further behind than that, however old its last commit. */
    public static ServerProbe take(Transaction transaction, MappedQueue queue, double caughtUpAt) {
        ServerProbe probe = transaction
                .query(PROBE.with("jobs", queue.jobs().unfiltered()).text())
                .bindArray("read", Long.class, tablesRead(queue))
                .bind("table", queue.jobs().relation().sql())
                .map((row, _) -> read(row))
                .one();
        if (!probe.server.standby()) {
            return probe;
        }
        Double lag = transaction
                .query(LAG)
                .mapTo(Double.class)
                .findOne()
                .map(sinceCommit -> Math.min(sinceCommit, Math.abs(probe.now - caughtUpAt)))
                .orElse(null);
        return new ServerProbe(
                probe.now,
                probe.visibility,
                new ServerStatus(probe.server.majorVersion(), true, lag),
                probe.storage,
                probe.columns,
                null);
    }

    private static List<Long> tablesRead(MappedQueue queue) {
        return Stream.of(queue.jobs(), queue.documents(), queue.pages(), queue.outbox())
                .filter(Objects::nonNull)
                .map(table -> table.source().oid())
                .toList();
    }

    public boolean showsMigrationSince(ServerProbe earlier) {
        return columns != earlier.columns || !storage.equals(earlier.storage);
    }

    private static ServerProbe read(ResultSet row) throws SQLException {
        return new ServerProbe(
                row.getDouble("now"),
                new TransactionSnapshot(row.getString("snapshot")),
                new ServerStatus(row.getInt("version") / 10_000, row.getBoolean("standby"), null),
                row.getString("storage"),
                row.getLong("columns"),
                row.getBoolean("counting")
                        ? new Counters(
                                row.getLong("inserted"),
                                row.getLong("updated"),
                                row.getLong("deleted"),
                                row.getLong("live"),
                                row.getLong("estimates"))
                        : null);
    }

    /** When what the poll sees was true: a standby shows the past. */
    public double seenAt() {
        return server.lagSeconds() == null ? now : now - server.lagSeconds();
    }
}
