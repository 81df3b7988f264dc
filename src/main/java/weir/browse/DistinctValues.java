package weir.browse;

import java.util.List;
import weir.connect.Sql;
import weir.connect.Transaction;
import weir.mapping.Field;
import weir.mapping.MappedTable;

/** The values of a column. */
final class DistinctValues {
    private DistinctValues() {}

    /** Of one that leads an index. */
    static List<String> of(Transaction transaction, MappedTable table, Field field, int limit) {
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
    static List<String> among(Transaction transaction, MappedTable table, Field field, Condition where) {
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
