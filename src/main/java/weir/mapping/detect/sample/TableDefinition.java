package weir.mapping.detect.sample;

import java.util.List;
import weir.db.Database;
import weir.db.catalog.Catalog;
import weir.db.catalog.Index;
import weir.db.catalog.Relation;
import weir.db.catalog.Relation.Column;
import weir.sql.Sql;

/**
 * What detection reads of a table that it examines, beyond what {@link Catalog#allTables} gives for every table.
 *
 * @param columns with their constraints, defaults and comments
 * @param indexes its valid B-trees, the primary key first
 * @param partitionBlocks the size of each table that holds some of its rows, the newest first
 * @param deletions rows deleted since the statistics were reset
 */
public record TableDefinition(
        List<Column> columns,
        List<Index> indexes,
        List<Long> partitionBlocks,
        long deletions,
        int serverVersion,
        String serverZone) {

    private static final Sql STORAGE = Relation.overTree(TableDefinition.class, "storage");

    public static TableDefinition read(Database database, Relation table) {
        return database.readPiecemeal(transaction -> {
            List<Column> columns = Catalog.columns(transaction, table);
            List<Index> indexes = Catalog.btrees(transaction, table);
            return transaction
                    .query(STORAGE)
                    .bind("tables", new String[] {table.sql()})
                    .map((row, _) -> new TableDefinition(
                            columns,
                            indexes,
                            List.of((Long[]) row.getArray("partition_blocks").getArray()),
                            row.getLong("deletions"),
                            row.getInt("version"),
                            row.getString("server_zone")))
                    .one();
        });
    }

    /** The same column with its constraints, default and comment, unless it has been dropped since. */
    public Column inFull(Column column) {
        return columns.stream()
                .filter(full -> full.name().equals(column.name()))
                .findFirst()
                .orElse(column);
    }

    long blocks() {
        return partitionBlocks.stream().mapToLong(Long::longValue).sum();
    }

    /** The sets of columns that tell rows apart, the primary key first. */
    public List<List<String>> uniqueKeys() {
        return indexes.stream()
                .filter(index -> index.unique() && !index.isPartial())
                .map(Index::columns)
                .filter(key -> !key.contains(""))
                .toList();
    }
}
