package weir.mapping.detect.sample;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.db.Database;
import weir.db.Transaction;
import weir.db.catalog.Relation;
import weir.db.catalog.Relation.Column;
import weir.mapping.index.TableBlocks;
import weir.model.Count;
import weir.model.DatabaseException;
import weir.sql.Sql;

/** Samples one table's newest rows and a column's values, at a bounded cost however large the table is. */
public final class RowSampler {
    /** A column with more values than this is no state. */
    public static final int MAX_VALUES = 40;

    public static final int ROWS = 300;

    private static final long WHOLE_BLOCKS = 1024;
    private static final long TAIL_BLOCKS = 256;
    private static final long SPREAD_BLOCKS = 256;
    private static final int TAILS = 4;
    private static final int COUNTED_ROWS = 2000;
    private static final int ROWS_PER_BLOCK = 200;
    private static final Sql LAST_ROWS = Sql.load(RowSampler.class, "rows");
    private static final Sql BY_GROUP = Sql.load(RowSampler.class, "rows-by-group");
    private static final int LONG_TEXTS_PER_STATE = 8;
    private static final Sql LONG_TEXTS = Sql.load(RowSampler.class, "long-texts");
    private static final Sql VALUES = Sql.load(RowSampler.class, "values");
    private static final Sql INDEXED = Sql.load(RowSampler.class, "indexed-values");
    private static final Sql PARTIAL = Sql.load(RowSampler.class, "partial-values");
    private static final Sql STATISTICS = Sql.load(RowSampler.class, "statistics");

    private final Database database;
    private final Relation table;
    private final TableDefinition definition;

    public RowSampler(Database database, Relation table) {
        this.database = database;
        this.table = table;
        this.definition = TableDefinition.read(database, table);
    }

    public TableDefinition definition() {
        return definition;
    }

    public boolean readsWhole() {
        return definition.blocks() <= WHOLE_BLOCKS;
    }

    /** True of the last blocks of the table {@code t}, or of its newest partitions. */
    public String tail() {
        if (readsWhole()) {
            return "true";
        }
        int version = definition.serverVersion();
        if (!TableBlocks.hasRangeScans(version)) {
            // Each row address is probed there, so fewer blocks are read.
            long last = definition.partitionBlocks().getFirst();
            return TableBlocks.between(
                    "t.ctid", Math.max(0, last - TAIL_BLOCKS / 4), last + 1, version, ROWS_PER_BLOCK);
        }
        // Ranges joined by OR would need a full scan, so one range serves all partitions:
        // the tail of the largest new one.
        long last = definition.partitionBlocks().stream()
                .limit(TAILS)
                .max(Long::compare)
                .orElseThrow();
        long blocks = Math.max(4, TAIL_BLOCKS / definition.partitionBlocks().size());
        return TableBlocks.between("t.ctid", Math.max(0, last - blocks), last + blocks, version, ROWS_PER_BLOCK);
    }

    public RowSample rows() {
        return rows(LAST_ROWS.with("texts", shortTexts("t")), List.of());
    }

    /**
     * The last rows of each group, so that a rare state is not crowded out. All SQL calls the table {@code j}.
     *
     * @param more SQL for further cells, by their names
     */
    public RowSample rowsBy(String group, String filter, Map<String, String> more) {
        String texts = shortTexts("j")
                + more.values().stream().map(sql -> ", (" + sql + ")::text").collect(Collectors.joining());
        return rows(
                BY_GROUP.with(Map.of("texts", texts, "group", group, "filter", filter)), List.copyOf(more.keySet()));
    }

    private String shortTexts(String alias) {
        return table.columns().stream()
                .map(column -> "CASE WHEN pg_column_size(%1$s) > 1000 THEN '…' ELSE left(%1$s::text, 100) END"
                        .formatted(column.of(alias)))
                .collect(Collectors.joining(", "));
    }

    private RowSample rows(Sql statement, List<String> more) {
        Sql sql = statement.with(Map.of("table", table.sql(), "tail", tail()));
        return database.read(transaction -> new RowSample(
                transaction
                        .query(sql)
                        .bind("limit", ROWS)
                        .map((row, _) -> byName((String[]) row.getArray(1).getArray(), more))
                        .list(),
                now(transaction)));
    }

    /** A few rows of each state, with the start and the end of each column that can hold a document. */
    public List<Map<String, String>> longTexts(Column state) {
        String texts = table.columns().stream()
                .map(column -> switch (column.category()) {
                    case TEXT, JSON, OTHER -> ends("t." + column.sql());
                    default -> column.equals(state) ? "t." + column.sql() + "::text" : "NULL";
                })
                .collect(Collectors.joining(", "));
        Sql sql = LONG_TEXTS.with(Map.of("table", table.sql(), "tail", tail(), "texts", texts, "state", state.sql()));
        return database.read(transaction -> transaction
                .query(sql)
                .bindMap(Map.of("limit", ROWS, "each", LONG_TEXTS_PER_STATE))
                .map((row, _) -> byName((String[]) row.getArray(1).getArray(), List.of()))
                .list());
    }

    private static String ends(String column) {
        return """
                (SELECT left(whole, 4000) || right(substr(whole, 4001), 4000)
                 FROM (SELECT CASE WHEN pg_column_size(%1$s) > 250000 THEN NULL
                                   WHEN pg_typeof(%1$s) = 'bytea'::regtype THEN encode(%1$s::text::bytea, 'escape')
                                   ELSE %1$s::text END AS whole OFFSET 0) value)""".formatted(column);
    }

    private Map<String, String> byName(String[] texts, List<String> more) {
        List<String> names =
                Stream.concat(table.columnNames().stream(), more.stream()).toList();
        Map<String, String> row = new HashMap<>();
        for (int place = 0; place < texts.length; place++) {
            if (texts[place] != null) {
                row.put(names.get(place), texts[place]);
            }
        }
        return row;
    }

    /** A column's values with their rows. A rare one is found by an index, the statistics or the tail. */
    public Map<String, Count> values(Column column) {
        double percent = readsWhole() ? 1e-6 : 100.0 * SPREAD_BLOCKS / definition.blocks();
        Map<String, String> slots = Map.of(
                "table", table.sql(),
                "column", "t." + column.sql(),
                "tail", tail(),
                "percent", BigDecimal.valueOf(percent).toPlainString());
        Map<String, Count> values = database.read(
                transaction -> counts(transaction, VALUES.with(slots), readsWhole() ? Long.MAX_VALUE : 0));
        if (readsWhole() || values.size() > MAX_VALUES) {
            return values;
        }
        if (definition.indexes().stream()
                .anyMatch(index ->
                        !index.isPartial() && index.columns().getFirst().equals(column.name()))) {
            byIndex(INDEXED.with(slots), COUNTED_ROWS)
                    .forEach((value, count) -> values.merge(value, count, RowSampler::better));
            return values;
        }
        definition.indexes().stream()
                .filter(index -> index.tests(column.name()))
                .limit(3)
                .forEach(index -> byIndex(PARTIAL.with(slots).with("condition", index.condition()), 0)
                        .forEach((value, count) -> values.merge(value, count, RowSampler::better)));
        database.read(transaction -> statistics(transaction, column)).forEach(values::putIfAbsent);
        return values;
    }

    private static Count better(Count estimated, Count counted) {
        if (counted.exact()) {
            return counted;
        }
        return new Count(Math.max(estimated.value(), counted.value()), false, counted.asOf());
    }

    /** An index that cannot be used after all costs some rare values, not the whole sample. */
    private Map<String, Count> byIndex(Sql sql, long exactBelow) {
        try {
            return database.read(transaction -> {
                transaction
                        .update("SET LOCAL enable_seqscan = off; SET LOCAL enable_bitmapscan = off")
                        .execute();
                return counts(transaction, sql, exactBelow);
            });
        } catch (DatabaseException failure) {
            if (failure.kind() == DatabaseException.Kind.TOO_SLOW || failure.kind() == DatabaseException.Kind.OTHER) {
                return Map.of();
            }
            throw failure;
        }
    }

    private Map<String, Count> statistics(Transaction transaction, Column column) {
        Count unknown = new Count(0, false, now(transaction));
        return transaction
                .query(STATISTICS)
                .bindMap(Map.of(
                        "schema", table.schema(), "table", table.name(), "column", column.name(), "limit", MAX_VALUES))
                .mapTo(String.class)
                .collect(Collectors.toMap(Function.identity(), _ -> unknown));
    }

    private static Map<String, Count> counts(Transaction transaction, Sql sql, long exactBelow) {
        Instant now = now(transaction);
        return transaction
                .query(sql)
                .bindMap(Map.of("limit", MAX_VALUES + 1, "most", COUNTED_ROWS))
                .reduceResultSet(new LinkedHashMap<>(), (counts, row, _) -> {
                    long rows = row.getLong("count");
                    counts.put(row.getString("value"), new Count(rows, rows < exactBelow, now));
                    return counts;
                });
    }

    private static Instant now(Transaction transaction) {
        return transaction
                .query("SELECT now()")
                .mapTo(OffsetDateTime.class)
                .one()
                .toInstant();
    }
}
