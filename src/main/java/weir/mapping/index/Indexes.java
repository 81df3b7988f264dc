package weir.mapping.index;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import weir.db.Transaction;
import weir.db.catalog.Relation;
import weir.db.catalog.TableName;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;

/**
 * The indexes of a table, or of each of its partitions.
 *
 * @param leaves the tables that hold its rows; an index helps only if each of them has one like it
 */
public record Indexes(MappedTable table, Set<Long> leaves, List<Index> all) {
    private static final String INDEXES =
            Relation.overTree(Indexes.class, "indexes").text();

    /**
     * One index.
     *
     * @param name quoted and qualified as needed
     * @param columns its key columns' names, with "" for one that is an expression or is not in its usual order
     * @param condition the WHERE clause of a partial index
     * @param definition its CREATE INDEX statement
     */
    public record Index(
            long leaf,
            String name,
            String method,
            boolean valid,
            List<String> columns,
            @Nullable String condition,
            String definition) {}

    public static Indexes of(Transaction transaction, MappedTable table) {
        record Row(long leaf, @Nullable Index index) {}
        List<Row> rows = transaction
                .query(INDEXES)
                .bind("table", table.relation().sql())
                .map((row, _) -> new Row(
                        row.getLong("leaf"),
                        row.getString("name") == null
                                ? null
                                : new Index(
                                        row.getLong("leaf"),
                                        row.getString("name"),
                                        row.getString("method"),
                                        row.getBoolean("valid"),
                                        List.of((String[])
                                                row.getArray("columns").getArray()),
                                        row.getString("condition"),
                                        row.getString("definition"))))
                .list();
        return new Indexes(
                table,
                rows.stream().map(Row::leaf).collect(Collectors.toSet()),
                rows.stream()
                        .<Index>mapMulti((row, indexes) -> {
                            if (row.index() != null) {
                                indexes.accept(row.index());
                            }
                        })
                        .toList());
    }

    /** Whether a B-tree over all rows starts with those fields, so that they can be sought and read in order. */
    public boolean leadWith(Field... fields) {
        if (!Arrays.stream(fields).allMatch(table::isColumn)) {
            return false;
        }
        List<String> wanted = Arrays.stream(fields)
                .map(field -> table.definition(field).name())
                .toList();
        return everyLeafHas(index -> index.method().equals("btree")
                && index.condition() == null
                && index.columns().size() >= wanted.size()
                && index.columns().subList(0, wanted.size()).equals(wanted));
    }

    /** Whether each table that holds rows has a valid index that passes the test. */
    public boolean everyLeafHas(Predicate<Index> test) {
        return all.stream()
                .filter(Index::valid)
                .filter(test)
                .map(Index::leaf)
                .collect(Collectors.toSet())
                .containsAll(leaves);
    }

    /**
     * Whether the rows that match a predicate can be read without reading all the others. The planner is asked, since
     * only it can tell what a partial index implies; it locks the table as a SELECT does.
     */
    public boolean reach(Transaction transaction, String predicate) {
        Set<String> named = table.columnsIn(predicate);
        // With sequential scans off, the planner will also walk the whole of an index that only mentions the column.
        return everyScan(
                plan(transaction, table.from(), predicate, Map.of()),
                (index, scan) -> index.condition() != null
                        || (scan.has("Index Cond")
                                && named.contains(index.columns().getFirst())));
    }

    /** Whether an index goes straight to the rows that match, as a search needs. It may be one on an expression. */
    public boolean seek(Transaction transaction, String predicate, Map<String, Object> values) {
        Set<String> named = table.columnsIn(predicate);
        return everyScan(plan(transaction, table.unfiltered(), predicate, values), (index, scan) -> {
            String first = index.columns().getFirst();
            boolean byExpression = first.isEmpty() && index.columns().stream().noneMatch(named::contains);
            return scan.has("Index Cond") && (byExpression || named.contains(first));
        });
    }

    private static JsonNode plan(Transaction transaction, String from, String predicate, Map<String, Object> values) {
        return QueryPlans.of(
                transaction, "enable_seqscan", "off", "SELECT * FROM " + from + " WHERE " + predicate, values);
    }

    /** Scans of other tables, such as one that the mapping's SQL looks into, are not this table's concern. */
    private boolean everyScan(JsonNode plan, BiPredicate<Index, JsonNode> serves) {
        return QueryPlans.nodes(plan).allMatch(node -> {
            if (node.path("Node Type").asString("").equals("Seq Scan")) {
                return !table.isView() && !node.path("Alias").asString("").matches(table.alias() + "(_\\d+)?");
            }
            String used = node.path("Index Name").asString("");
            return all.stream()
                    .filter(index -> TableName.parse(index.name()).table().equals(used))
                    .allMatch(index -> serves.test(index, node));
        });
    }
}
