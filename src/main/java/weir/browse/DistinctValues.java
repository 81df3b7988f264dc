package weir.browse;

import java.util.List;
import weir.connect.Sql;
import weir.connect.Transaction;
import weir.mapping.Field;
import weir.mapping.MappedTable;

/** The values of a column that leads an index. */
final class DistinctValues {
    private DistinctValues() {}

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
}
