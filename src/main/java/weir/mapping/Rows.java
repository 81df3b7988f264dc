package weir.mapping;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a table's rows are read from. Anything but the whole table is a flat subquery, which the planner merges into
 * the statement around it: so every statement is narrowed alike, and still uses the table's indexes.
 *
 * @param read the table, or a view of it
 * @param join a query that is run for each row
 * @param conditions true of the rows that belong
 */
record Rows(Relation read, @Nullable String join, List<String> conditions) {
    Rows where(String condition) {
        return new Rows(
                read,
                join,
                Stream.concat(conditions.stream(), Stream.of(condition)).toList());
    }

    boolean isWholeTable() {
        return !read.view() && join == null && conditions.isEmpty();
    }

    String from(String alias) {
        String from = read.sql() + " " + alias;
        if (read.view() || join != null) {
            from = "(SELECT " + alias + ".*, " + systemColumns(alias)
                    + (join == null ? " FROM " + from : ", joined.* FROM " + from + ", LATERAL (" + join + ") joined")
                    + ") " + alias;
            return conditions.isEmpty() ? from : narrowed(alias + ".*", from, alias);
        }
        return conditions.isEmpty() ? from : narrowed(alias + ".*, " + systemColumns(alias), from, alias);
    }

    private String narrowed(String columns, String from, String alias) {
        return "(SELECT " + columns + " FROM " + from + " WHERE " + String.join(" AND ", conditions) + ") " + alias;
    }

    private String systemColumns(String alias) {
        return read.view()
                ? "NULL::tid AS ctid, NULL::xid AS xmin, NULL::oid AS tableoid"
                : alias + ".ctid, " + alias + ".xmin, " + alias + ".tableoid";
    }
}
