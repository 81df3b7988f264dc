package weir.monitor.tracking;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.db.Batch;
import weir.db.Transaction;
import weir.db.catalog.Relation;
import weir.mapping.index.TableBlocks;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.mapping.resolve.SideTable;
import weir.model.ServerStatus;
import weir.sql.Sql;

/**
 * The server's clock, statistics counters and schema fingerprints, read without touching the table's rows. It is a
 * poll's first statement, so it also fixes the poll's snapshot.
 *
 * @param now the database's clock, in epoch seconds like every time in this package
 * @param files one is lost when the table or a partition is truncated, rewritten or dropped
 * @param columns changes when one of the queue's tables gains, loses, renames or retypes a column, or an index, or its enum a value
 * @param counters null where the server keeps none, as on a standby
 * @param withLookups puts the values that the {@link Lookups} have in this snapshot into a statement
 */
public record ServerProbe(
        double now,
        TransactionSnapshot visibility,
        ServerStatus server,
        Set<Long> files,
        long columns,
        @Nullable Counters counters,
        Map<Long, Partition> partitions,
        int rowsPerBlock,
        UnaryOperator<String> withLookups) {
    private static final Sql PROBE = Relation.overTree(ServerProbe.class, "probe");
    private static final Sql COUNTERS = Relation.overTree(ServerProbe.class, "counters");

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

        /**
         * Those of a queue as one table, from those of each of its {@link MappedTable#tables}. A job's move from one
         * to another is then an update, unless it gets a new key.
         */
        static Counters of(MappedTable jobs, List<Counters> each) {
            Counters all = each.getFirst();
            // A new job's first side row is part of its insert.
            long placed = jobs.hasSide(SideTable.Link.POINTS) ? all.inserted : 0;
            for (int i = 1; i < each.size(); i++) {
                Counters its = each.get(i);
                all = all.plus(
                        switch (jobs.sides().get(i - 1).link()) {
                            case POINTS -> new Counters(0, its.inserted + its.updated, 0, 0, 0);
                            case MOVES ->
                                new Counters(
                                        0,
                                        its.inserted + its.updated,
                                        its.deleted - its.inserted,
                                        its.live,
                                        its.estimates);
                            case RENUMBERS -> its;
                        });
            }
            return all.plus(new Counters(0, -placed, 0, 0, 0));
        }

        private Counters plus(Counters more) {
            return new Counters(
                    inserted + more.inserted,
                    updated + more.updated,
                    deleted + more.deleted,
                    live + more.live,
                    estimates + more.estimates);
        }

        private static Counters read(ResultSet row) throws SQLException {
            return new Counters(
                    row.getLong("inserted"),
                    row.getLong("updated"),
                    row.getLong("deleted"),
                    row.getLong("live"),
                    row.getLong("estimates"));
        }
    }

    /** A row of the probe: one table of the tree, and what is the same for them all. */
    private record Table(
            int root,
            long oid,
            long file,
            long bytes,
            @Nullable String readableAs,
            double now,
            String snapshot,
            int version,
            boolean standby,

            int blockSize,
            long columns) {
        static Table read(ResultSet row) throws SQLException {
            return new Table(
                    row.getInt("root"),
                    row.getLong("oid"),
                    row.getLong("file"),
                    row.getLong("bytes"),
                    row.getString("readable_as"),
                    row.getDouble("now"),
                    row.getString("snapshot"),
                    row.getInt("version"),
                    row.getBoolean("standby"),
                    row.getInt("block_size"),
                    row.getLong("columns") + row.getLong("indexes"));
        }

        long blocks() {
            return bytes / blockSize;
        }
    }

    public static ServerProbe take(Transaction transaction, MappedQueue queue, Lookups lookups, StandbyLag standby) {
        MappedTable jobs = queue.jobs();
        long[] read = Stream.of(jobs, queue.documents(), queue.pages(), queue.outbox())
                .filter(Objects::nonNull)
                .flatMap(table -> table.tables().stream())
                .mapToLong(table -> table.source().oid())
                .toArray();
        Batch batch = new Batch();
        // Before the snapshot, so that it shows every write that they count.
        List<Counters> counters = batch.query(COUNTERS.bind("tables", jobs.tableNames()), Counters::read)
                .rows();
        List<Table> tree = batch.command(Transaction.NEW_SNAPSHOT)
                .query(
                        PROBE.with("jobs", jobs.unfiltered()).bind("read", read).bind("tables", jobs.tableNames()),
                        Table::read)
                .rows();
        UnaryOperator<String> withLookups = lookups.readIn(batch);
        transaction.run(batch);
        Table root = tree.getFirst();
        Double lag = root.standby() ? standby.read(transaction, root.now()) : null;
        List<Table> stored = tree.stream().filter(table -> table.file() != 0).toList();
        return new ServerProbe(
                root.now(),
                TransactionSnapshot.parse(root.snapshot()),
                new ServerStatus(root.version() / 10_000, root.standby(), lag),
                stored.stream().map(Table::file).collect(Collectors.toSet()),
                tree.stream().mapToLong(Table::columns).sum(),
                counters.isEmpty() ? null : Counters.of(jobs, counters),
                partitions(jobs, tree.size() > jobs.tables().size(), stored),
                // A row takes at least 28 bytes of a block, after a header of 24.
                (root.blockSize() - 24) / 28,
                withLookups);
    }

    private static Map<Long, Partition> partitions(MappedTable jobs, boolean partitioned, List<Table> stored) {
        // Reading a partition by itself would pass by its parent's row-level security.
        boolean throughParent = partitioned
                && (jobs.tables().stream().anyMatch(table -> table.relation().rowSecurity() != Relation.RowSecurity.OFF)
                        || stored.stream().anyMatch(table -> table.readableAs() == null));
        if (jobs.isView() || stored.isEmpty() || throughParent) {
            long blocks = stored.stream().mapToLong(Table::blocks).max().orElse(0);
            return Map.of(0L, new Partition(0, jobs.from(), jobs.isView() ? 0 : blocks, Math.max(1, stored.size())));
        }
        Map<Long, Partition> partitions = new LinkedHashMap<>();
        List<String> fromEach = jobs.fromEach();
        for (Table table : stored) {
            MappedTable root = jobs.tables().get(table.root());
            String from = fromEach.get(table.root());
            from = partitioned
                    ? from.replace(root.unfiltered(), "ONLY " + table.readableAs() + " " + root.alias())
                    : from;
            partitions.put(table.oid(), new Partition(table.oid(), from, table.blocks(), 1));
        }
        return partitions;
    }

    /** The one through which the rows of that table are read. */
    public Partition partitionOf(long relation) {
        return Objects.requireNonNull(partitions.getOrDefault(relation, partitions.get(0L)));
    }

    public long blocks() {
        return partitions.values().stream()
                .mapToLong(each -> each.blocks() * each.tables())
                .sum();
    }

    /** Whether a range of that table's blocks can be read by itself, and cheaply. */
    boolean scansBlocksOf(long relation) {
        return partitions.containsKey(relation) && TableBlocks.hasRangeScans(server.majorVersion() * 10_000);
    }

    /** True of the rows from one block up to another. Each is a number, or the SQL of one. */
    public String inBlocks(Object from, Object to) {
        return TableBlocks.between("j.ctid", from, to, server.majorVersion() * 10_000, rowsPerBlock);
    }

    /** Whether rows that the earlier poll saw may have other addresses now, or must be read another way. */
    public boolean showsRewriteSince(ServerProbe earlier) {
        return !files.containsAll(earlier.files) || !partitions.keySet().containsAll(earlier.partitions.keySet());
    }

    /** 0 where the server keeps no counters. */
    public long updatesSince(ServerProbe earlier) {
        return counters == null || earlier.counters == null
                ? 0
                : Math.max(0, counters.updated() - earlier.counters.updated());
    }

    public boolean showsMigrationSince(ServerProbe earlier) {
        return columns != earlier.columns || !files.equals(earlier.files);
    }

    /** When what the poll sees was true: a standby shows the past. */
    public double seenAt() {
        return server.lagSeconds() == null ? now : now - server.lagSeconds();
    }
}
