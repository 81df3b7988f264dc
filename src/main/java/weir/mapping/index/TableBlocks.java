package weir.mapping.index;

import java.util.List;
import weir.db.Transaction;
import weir.db.catalog.Relation;
import weir.mapping.resolve.MappedTable;
import weir.sql.Sql;

/**
 * A table's disk blocks, for reading it in bounded steps where no index helps. Steps in separate transactions do not
 * share a snapshot: a row that is updated meanwhile moves, and may be met twice or not at all.
 */
public final class TableBlocks {
    private static final Sql SIZES = Relation.overTree(TableBlocks.class, "blocks");
    private static final int FIRST_VERSION_WITH_RANGE_SCANS = 140_000;
    /** Probing every possible address of a block costs about this many times as much as scanning it. */
    private static final int PROBING_COST = 16;

    /**
     * One step of a scan.
     *
     * @param predicate true of the rows in this step
     * @param next where the following step starts
     * @param progress the share of the table that is read after this step, from 0 to 1
     */
    public record Step(String predicate, long next, double progress) {
        public boolean last() {
            return progress >= 1;
        }
    }

    private record Size(long blocks, int version, int rowsPerBlock) {}

    private final String address;
    private final List<Size> sizes;

    private TableBlocks(String address, List<Size> sizes) {
        this.address = address;
        this.sizes = sizes;
    }

    /** Measures a table with its partitions. Measure again before the last step, since a queue grows. */
    public static TableBlocks of(Transaction transaction, MappedTable table) {
        if (table.isView()) {
            // Its rows have no addresses, so it is all one step.
            return new TableBlocks("", List.of(new Size(0, FIRST_VERSION_WITH_RANGE_SCANS, 0)));
        }
        return new TableBlocks(
                table.alias() + ".ctid",
                transaction
                        .query(SIZES)
                        .bind("tables", table.tableNames())
                        .map((row, _) ->
                                new Size(row.getLong("blocks"), row.getInt("version"), row.getInt("rows_per_block")))
                        .list());
    }

    /** The tables that a query of this one has to plan for, itself included. */
    public int tables() {
        return sizes.size();
    }

    public long total() {
        return before(Long.MAX_VALUE);
    }

    /** True of the rows in about that many blocks at the end, where the newest usually lie. */
    public String last(long blocks) {
        long largest = sizes.stream().mapToLong(Size::blocks).max().orElse(0);
        long span = Math.max(1, blocks / (hasRangeScans(sizes.getFirst().version()) ? 1 : PROBING_COST));
        return total() <= blocks
                ? "true"
                : step(Math.max(0, largest - span), blocks).predicate();
    }

    /** The step that starts at a block (0 for the first) and costs about as much as scanning that many. */
    public Step step(long from, long blocks) {
        boolean ranges = hasRangeScans(sizes.getFirst().version());
        // Partitions are read through their parent, whose rights the role has, so a range applies to each at once.
        long partitions = Math.max(
                1,
                sizes.stream().filter(size -> !ranges || size.blocks() > from).count());
        long to = from + Math.max(1, blocks / partitions / (ranges ? 1 : PROBING_COST));
        double progress = before(to) == total() ? 1 : (double) before(to) / total();
        if (from == 0 && total() <= blocks) {
            return new Step("true", total(), 1);
        }
        Size size = sizes.getFirst();
        String predicate = ranges && progress >= 1
                ? address + " >= '(" + from + ",0)'"
                : between(address, from, to, size.version(), size.rowsPerBlock());
        return new Step(predicate, to, progress);
    }

    /**
     * True of the rows in those blocks, without the last. PostgreSQL 13 would scan the whole table for a range of row
     * addresses, so there each possible address is listed.
     *
     * @param address the SQL of the rows' {@code ctid}
     * @param from like {@code to}, a block's number or the SQL of one
     */
    public static String between(String address, Object from, Object to, int serverVersion, int rowsPerBlock) {
        if (hasRangeScans(serverVersion)) {
            return address + " >= " + startOf(from) + " AND " + address + " < " + startOf(to);
        }
        return address + " = ANY (ARRAY(SELECT ('(' || b || ',' || r || ')')::tid FROM generate_series(" + from + ", "
                + to + " - 1) b, generate_series(1, " + rowsPerBlock + ") r))";
    }

    private static String startOf(Object block) {
        return block instanceof Number ? "'(" + block + ",0)'" : "('(' || " + block + " || ',0)')::tid";
    }

    public static boolean hasRangeScans(int serverVersion) {
        return serverVersion >= FIRST_VERSION_WITH_RANGE_SCANS;
    }

    private long before(long block) {
        return sizes.stream().mapToLong(size -> Math.min(size.blocks(), block)).sum();
    }
}
