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
        return transaction
                .query(Sql.load(DistinctValues.class, "distinct-values")
                        .with("table", table.from())
                        .with("column", table.sql(field))
                        .text())
                .bind("limit", limit)
                .mapTo(String.class)
                .list();
    }

    /** The values that a column has in the rows that meet a condition. */
    public static List<String> among(Transaction transaction, MappedTable table, Field field, Condition where) {
        return transaction
                .query(Sql.load(DistinctValues.class, "values-among")
                        .with("column", table.sql(field))
                        .with("table", table.from())
                        .with("where", where.sql())
                        .text())
                .bindMap(where.values())
                .mapTo(String.class)
                .list();
    }
}
