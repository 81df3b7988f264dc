package weir.db.catalog;

import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import weir.db.Batch;
import weir.db.Database;
import weir.db.Transaction;
import weir.db.libpq.Source;
import weir.model.Spelling;
import weir.model.UsageException;
import weir.sql.Sql;
import weir.store.JsonFiles;

/**
 * Reads tables, columns and indexes from the system catalog, which shows them whatever the role's rights. Each method
 * that takes a transaction sends one statement, and each that takes a batch adds one to it.
 */
public final class Catalog {
    /** Keeps each transaction short in a database of any size. */
    private static final int TABLES_PER_READ = 500;

    private static final String THE_TABLE = "t.oid = CAST(:table AS regclass)";
    private static final String IN_TREE = "t.oid = ANY (ARRAY(" + fragment("tree") + " SELECT oid FROM tree))";
    private static final Sql NAMES = Sql.load(Catalog.class, "table-names");

    /** How much is read of each column. */
    private enum Depth {
        /** Locks no table. */
        OUTLINE,
        /** With the CHECK constraints, which locks a table that has any. */
        CHECKS,
        /** Also with its domain's constraints and its {@link Relation.Details}. */
        FULL
    }

    private Catalog() {}

    /** The tables that go by a name as someone typed it, with or without a schema. */
    public static List<Relation> lookUp(Transaction transaction, String typed) {
        TableName name = TableName.parse(typed);
        return name.among(named(transaction, List.of(name.table())));
    }

    public static UsageException noTable(Transaction transaction, Source source, String typed) {
        List<String> names = transaction.query(NAMES).mapTo(String.class).list();
        return new UsageException("The database \"" + source.database() + "\" has no table \"" + typed.strip() + "\"."
                + Spelling.suggest(TableName.parse(typed).table(), names)
                + " Check its name and schema, and that this is the right database.");
    }

    /** The tables that have one of those names, in any schema and letter case. */
    public static List<Relation> named(Transaction transaction, Collection<String> names) {
        return transaction.run(batch -> named(batch, names));
    }

    public static Supplier<List<Relation>> named(Batch batch, Collection<String> names) {
        return find(batch, names, List.of());
    }

    /** The tables that have all of those columns. Partitions are left to their parents. */
    public static List<Relation> withColumns(Transaction transaction, Collection<String> columns) {
        return transaction.run(batch -> find(batch, List.of(), columns));
    }

    private static Supplier<List<Relation>> find(Batch batch, Collection<String> names, Collection<String> columns) {
        return relations(
                batch,
                tables(Depth.CHECKS, fragment("tables-found"))
                        .bind("names", lowerCase(names))
                        .bind("columns", lowerCase(columns)));
    }

    /**
     * Every table but the partitions, by oid, read in several short transactions. It locks none of them, and so leaves
     * out the columns' constraints.
     */
    public static Map<Long, Relation> allTables(Database database) {
        String next = "c.oid > CAST(:after AS bigint)::oid AND c.relkind IN ('r', 'p') AND NOT c.relispartition"
                + " ORDER BY c.oid LIMIT " + TABLES_PER_READ;
        Map<Long, Relation> all = new LinkedHashMap<>();
        List<Relation> batch = List.of();
        do {
            long after = batch.isEmpty() ? 0 : batch.getLast().oid();
            List<String> json = database.readPiecemeal(transaction -> transaction
                    .query(tables(Depth.OUTLINE, next))
                    .bind("after", after)
                    .mapTo(String.class)
                    .list());
            // Parsed once the transaction has ended.
            batch = json.stream().map(Catalog::relation).toList();
            batch.forEach(table -> all.put(table.oid(), table));
        } while (batch.size() == TABLES_PER_READ);
        return all;
    }

    /** A table's columns as they are now, with all their constraints and their {@link Relation.Details}. */
    public static List<Relation.Column> columns(Transaction transaction, Relation table) {
        return transaction.run(batch -> columns(batch, table));
    }

    public static Supplier<List<Relation.Column>> columns(Batch batch, Relation table) {
        Supplier<List<Relation>> tables = relations(
                batch, tables(Depth.FULL, "c.oid = CAST(:table AS regclass)").bind("table", table.sql()));
        return () ->
                tables.get().stream().flatMap(found -> found.columns().stream()).toList();
    }

    private static Sql tables(Depth depth, String choice) {
        return Relation.overPolicies(Catalog.class, "tables")
                .with("with_checks", String.valueOf(depth != Depth.OUTLINE))
                .with("in_full", String.valueOf(depth == Depth.FULL))
                .with("choice", choice);
    }

    private static Supplier<List<Relation>> relations(Batch batch, Sql query) {
        List<String> json = batch.query(query, row -> row.getString(1)).rows();
        return () -> json.stream().map(Catalog::relation).toList();
    }

    private static Relation relation(String json) {
        return JsonFiles.MAPPER.readValue(json, Relation.class);
    }

    /** The valid B-trees on the table itself: the primary key, then those with the fewest keys. */
    public static List<Index> btrees(Transaction transaction, Relation table) {
        return transaction.run(batch -> btrees(batch, table));
    }

    public static Supplier<List<Index>> btrees(Batch batch, Relation table) {
        Supplier<Map<Long, List<Index>>> found =
                byTable(batch, indexes(THE_TABLE, "true", "NULL").bind("table", table.sql()));
        return () -> found.get().values().stream()
                .flatMap(List::stream)
                .filter(Index::isUsableBtree)
                .toList();
    }

    /** The valid indexes of each table that holds some of this one's rows, by its oid. It may have none. */
    public static Map<Long, List<Index>> indexesByPartition(Transaction transaction, Relation table) {
        return transaction.run(batch -> indexesByPartition(batch, table));
    }

    public static Supplier<Map<Long, List<Index>>> indexesByPartition(Batch batch, Relation table) {
        return byTable(
                batch,
                indexes(IN_TREE + " AND t.relkind != 'p'", "i.indisvalid", "NULL")
                        .bind("table", table.sql()));
    }

    /**
     * The unique indexes and exclusion constraints that a write to the table must satisfy, by name, each with its
     * {@link Index#conflict}. One that a partition inherits is left to its parent.
     */
    public static Supplier<List<Index>> uniqueIndexes(Batch batch, Relation table) {
        String enforced = "(i.indisunique OR i.indisexclusion) AND i.indisready AND (ic.relkind = 'i' OR i.indisvalid)"
                + " AND (NOT ic.relispartition OR " + THE_TABLE + ")";
        Supplier<Map<Long, List<Index>>> found = byTable(
                batch, indexes(IN_TREE, enforced, fragment("index-conflict")).bind("table", table.sql()));
        return () -> found.get().values().stream()
                .flatMap(List::stream)
                .filter(index -> index.conflict() != null)
                .sorted(Comparator.comparing(Index::name))
                .toList();
    }

    /** The invalid indexes of each of those tables, by its oid. It locks none of them. */
    public static Map<Long, List<Index>> invalidIndexes(Transaction transaction, List<Long> tables) {
        return transaction.run(batch -> byTable(
                batch,
                indexes("t.oid = ANY (CAST(:tables AS oid[]))", "NOT i.indisvalid", "NULL")
                        .bind("tables", tables.toArray(Long[]::new))));
    }

    private static Sql indexes(String tables, String indexes, String conflict) {
        return Sql.load(Catalog.class, "indexes")
                .with(Map.of("tables", tables, "indexes", indexes, "conflict", conflict));
    }

    private static Supplier<Map<Long, List<Index>>> byTable(Batch batch, Sql query) {
        List<Map.Entry<Long, String>> json = batch.query(
                        query, row -> Map.entry(row.getLong("oid"), row.getString("indexes")))
                .rows();
        return () -> {
            Map<Long, List<Index>> found = new LinkedHashMap<>();
            json.forEach(table ->
                    found.put(table.getKey(), List.of(JsonFiles.MAPPER.readValue(table.getValue(), Index[].class))));
            return found;
        };
    }

    private static String fragment(String name) {
        return Sql.load(Catalog.class, name).text();
    }

    private static String[] lowerCase(Collection<String> names) {
        return names.stream()
                .map(name -> name.strip().toLowerCase(Locale.ROOT))
                .distinct()
                .toArray(String[]::new);
    }
}
