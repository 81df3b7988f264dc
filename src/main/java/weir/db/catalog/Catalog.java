package weir.db.catalog;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import weir.db.Transaction;
import weir.db.libpq.Source;
import weir.model.Spelling;
import weir.model.UsageException;
import weir.sql.Sql;

/** Looks tables up in the system catalog, which shows them whatever the role's rights. */
public final class Catalog {
    private static final String TABLES =
            Relation.overPolicies(Catalog.class, "tables").text();
    private static final String NAMES = Sql.load(Catalog.class, "table-names").text();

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
        return find(transaction, names, List.of());
    }

    /** The tables that have all of those columns. Partitions are left to their parents. */
    public static List<Relation> withColumns(Transaction transaction, Collection<String> columns) {
        return find(transaction, List.of(), columns);
    }

    private static List<Relation> find(Transaction transaction, Collection<String> names, Collection<String> columns) {
        Map<Long, Relation> found = new LinkedHashMap<>();
        transaction
                .query(TABLES)
                .bindArray("names", String.class, lowerCase(names))
                .bindArray("columns", String.class, lowerCase(columns))
                .reduceResultSet(found, (tables, row, _) -> {
                    Relation table = relation(row);
                    tables.computeIfAbsent(table.oid(), _ -> table).columns().add(column(row));
                    return tables;
                });
        return List.copyOf(found.values());
    }

    private static Relation relation(ResultSet row) throws SQLException {
        return new Relation(
                row.getLong("oid"),
                row.getString("schema"),
                row.getString("name"),
                row.getBoolean("view"),
                row.getBoolean("readable"),
                Relation.RowSecurity.valueOf(row.getString("row_security")),
                new ArrayList<>());
    }

    private static Relation.Column column(ResultSet row) throws SQLException {
        return new Relation.Column(
                row.getString("column_name"),
                row.getString("type"),
                List.of((String[]) row.getArray("labels").getArray()),
                row.getString("checks"));
    }

    private static List<String> lowerCase(Collection<String> names) {
        return names.stream()
                .map(name -> name.strip().toLowerCase(Locale.ROOT))
                .distinct()
                .toList();
    }
}
