package weir.mapping.resolve;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.db.catalog.Relation;

/**
 * Where a table's rows are read from. Anything but the whole table is a flat subquery, which the planner merges into
 * the statement around it: so every statement is narrowed alike, and still uses the table's indexes.
 *
 * @param read the table, or a view of it
 * @param branches if there are any, a row is read once for each that it meets
 * @param conditions true of the rows that belong
 */
public record RowSource(Relation read, List<Branch> branches, List<String> conditions) {
    /** Rows that meet a condition, with some more columns. */
    record Branch(String columns, String condition) {}

    public RowSource {
        branches = List.copyOf(branches);
        conditions = List.copyOf(conditions);
    }

    RowSource where(String condition) {
        return new RowSource(
                read,
                branches,
                Stream.concat(conditions.stream(), Stream.of(condition)).toList());
    }

    boolean isEachRowOnce() {
        return branches.isEmpty() && conditions.isEmpty();
    }

    String from(String alias) {
        String table = read.sql() + " " + alias;
        if (isEachRowOnce() && !read.view()) {
            return table;
        }
        String select = "SELECT " + alias + ".*, "
                + (read.view()
                        ? "NULL::tid AS ctid, NULL::xid AS xmin, NULL::xid AS xmax, NULL::oid AS tableoid"
                        : alias + ".ctid, " + alias + ".xmin, " + alias + ".xmax, " + alias + ".tableoid");
        String where = conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions);
        if (branches.isEmpty()) {
            return "(" + select + " FROM " + table + where + ") " + alias;
        }
        String union = branches.stream()
                .map(branch -> select + ", " + branch.columns() + " FROM " + table + " WHERE " + branch.condition())
                .collect(Collectors.joining(" UNION ALL "));
        return "(SELECT * FROM (" + union + ") " + alias + where + ") " + alias;
    }
}
