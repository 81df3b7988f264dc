package weir.mapping.index;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;
import weir.db.Batch;
import weir.db.Transaction;
import weir.db.catalog.Catalog;
import weir.db.catalog.Index;
import weir.mapping.resolve.MappedTable;
import weir.mapping.resolve.SideTable;
import weir.model.Field;

/**
 * Tells which reads of a mapped table its indexes can serve.
 *
 * @param byPartition the valid indexes of each table that holds its rows; an index helps only if each has one like it
 */
public record Indexes(MappedTable table, Map<Long, List<Index>> byPartition) {
    public static Indexes of(Transaction transaction, MappedTable table) {
        return transaction.run(batch -> of(batch, table));
    }

    public static Supplier<Indexes> of(Batch batch, MappedTable table) {
        List<Supplier<Map<Long, List<Index>>>> each = table.tables().stream()
                .map(one -> Catalog.indexesByPartition(batch, one.relation()))
                .toList();
        return () -> {
            Map<Long, List<Index>> all = new LinkedHashMap<>();
            each.forEach(its -> all.putAll(its.get()));
            return new Indexes(table, all);
        };
    }

    /** Whether a B-tree over all rows starts with those fields, so that they can be sought and read in order. */
    public boolean leadWith(Field... fields) {
        // The planner cannot keep an index's order across a union of joins.
        if (!Arrays.stream(fields).allMatch(table::isColumn) || table.hasSide(SideTable.Link.POINTS)) {
            return false;
        }
        List<String> wanted = Arrays.stream(fields)
                .map(field -> table.definition(field).name())
                .toList();
        return everyPartitionHas(index -> index.isUsableBtree()
                && !index.isPartial()
                && index.plainColumns().stream().limit(wanted.size()).toList().equals(wanted));
    }

    /** Whether each table that holds rows has a valid index that passes the test. */
    public boolean everyPartitionHas(Predicate<Index> test) {
        return byPartition.values().stream()
                .allMatch(indexes -> indexes.stream().anyMatch(test));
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
                (index, scan) -> index.isPartial()
                        || (scan.has("Index Cond")
                                && named.contains(index.plainColumns().getFirst())));
    }

    /** Whether an index goes straight to the rows that match, as a search needs. It may be one on an expression. */
    public boolean seek(Transaction transaction, String predicate, Map<String, Object> values) {
        Set<String> named = table.columnsIn(predicate);
        return everyScan(plan(transaction, table.unfiltered(), predicate, values), (index, scan) -> {
            String first = index.plainColumns().getFirst();
            boolean byExpression =
                    first.isEmpty() && index.plainColumns().stream().noneMatch(named::contains);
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
            return byPartition.values().stream()
                    .flatMap(List::stream)
                    .filter(index -> index.name().equals(used))
                    .allMatch(index -> serves.test(index, node));
        });
    }
}
