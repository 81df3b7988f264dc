package weir.scan;

import java.util.List;
import weir.db.Transaction;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.sql.Sql;

/** Reads the distinct values of a column. */
public final class DistinctValues {
    private DistinctValues() {}

    /** The values of a column that leads an index, at one probe each. */
    public static List<String> of(Transaction transaction, MappedTable table, Field field, int limit) {
        Sql sql = load("distinct-values", table, field);
        return transaction.query(sql).bind("limit", limit).mapTo(String.class).list();
    }

    /** The values that a column has in the rows that meet a condition. */
    public static List<String> among(Transaction transaction, MappedTable table, Field field, Condition where) {
        Sql sql = load("values-among", table, field).with("where", where);
        return transaction.query(sql).mapTo(String.class).list();
    }

    private static Sql load(String name, MappedTable table, Field field) {
        return Sql.load(DistinctValues.class, name).with("table", table.from()).with("column", table.sql(field));
    }
}
