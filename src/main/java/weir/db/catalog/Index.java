package weir.db.catalog;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An index as the catalog describes it.
 *
 * @param fullName with its schema, and quoted for SQL where it has to be
 * @param valid queries can use it
 * @param ready writes update it, as they may even while it is invalid
 * @param partitioned it belongs to a partitioned table, and only stands for its partitions' indexes
 * @param condition the WHERE clause of a valid partial index; otherwise empty
 * @param conflict only {@link Catalog#uniqueIndexes} reads it
 */
public record Index(
        String name,
        String fullName,
        String method,
        boolean valid,
        boolean ready,
        boolean unique,
        boolean primary,
        boolean partitioned,
        String condition,
        List<Key> keys,
        @Nullable Conflict conflict) {

    /**
     * One of the values that an index is ordered by.
     *
     * @param column empty for an expression
     * @param plain it is a column with its own collation and operator class, so it serves ordinary comparisons
     */
    public record Key(String column, boolean plain, boolean descending, boolean nullsFirst) {}

    /**
     * When a unique index or an exclusion constraint refuses a second row, as SQL.
     *
     * @param covers true of the rows that are in the index
     * @param operators for each key, the one that is true of two values that conflict
     */
    public record Conflict(
            boolean exclusion,
            boolean nullsEqual,
            String covers,
            List<String> keys,
            List<String> operators,
            List<String> types) {}

    public boolean isUsableBtree() {
        return valid && method.equals("btree");
    }

    public boolean isPartial() {
        return !condition.isEmpty();
    }

    /** The names of its keys, with "" for an expression. */
    public List<String> columns() {
        return keys.stream().map(Key::column).toList();
    }

    /** The names of its keys, with "" for each that is not {@link Key#plain}. */
    public List<String> plainColumns() {
        return keys.stream().map(key -> key.plain() ? key.column() : "").toList();
    }

    /** Whether its condition mentions the column. */
    public boolean tests(String column) {
        return PrintedSql.mentions(condition, column);
    }

    /** The values that its condition compares the column with. */
    public List<String> valuesOf(String column) {
        return Pattern.compile(" AND ")
                .splitAsStream(condition)
                .filter(part -> PrintedSql.mentions(part, column) && !part.contains(" OR "))
                .flatMap(part -> PrintedSql.constants(part).stream())
                .toList();
    }
}
