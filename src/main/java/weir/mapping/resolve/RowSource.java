package weir.mapping.resolve;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.db.catalog.Relation;

/**
 * Where a table's rows are read from. Anything but the whole table is a flat subquery, which the planner merges into
 * the statement around it: so every statement is narrowed alike, and still uses the table's indexes.
 *
 * @param read the table, or a view of it
 * @param branches if there are any, a row is read once for each that it meets
 * @param conditions true of the rows that belong
 * @param union null unless side tables are read with it
 */
public record RowSource(
        Relation read,
        List<Branch> branches,
        List<String> conditions,
        @Nullable TableUnion union) {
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
                Stream.concat(conditions.stream(), Stream.of(condition)).toList(),
                union);
    }

    RowSource spanning(TableUnion tables) {
        return new RowSource(read, branches, conditions, tables);
    }

    boolean isEachRowOnce() {
        return branches.isEmpty() && conditions.isEmpty();
    }

    /** For each table that holds rows, what follows FROM to read only those. */
    List<String> fromEach(String alias) {
        return union == null
                ? List.of(from(alias))
                : union.selects().stream().map(select -> among(select, alias)).toList();
    }

    String from(String alias) {
        if (union != null) {
            return among(String.join(" UNION ALL ", union.selects()), alias);
        }
        String table = read.sql() + " " + alias;
        if (isEachRowOnce() && !read.view()) {
            return table;
        }
        String select = "SELECT " + alias + ".*, "
                + (read.view()
                        ? "NULL::tid AS ctid, NULL::xid AS xmin, NULL::xid AS xmax, NULL::oid AS tableoid"
                        : alias + ".ctid, " + alias + ".xmin, " + alias + ".xmax, " + alias + ".tableoid");

        if (branches.isEmpty()) {
            return "(" + select + " FROM " + table + where() + ") " + alias;
        }
        String each = branches.stream()
                .map(branch -> select + ", " + branch.columns() + " FROM " + table + " WHERE " + branch.condition())
                .collect(Collectors.joining(" UNION ALL "));
        return among(each, alias);
    }

    private String among(String select, String alias) {
        return "(SELECT * FROM (" + select + ") " + alias + where() + ") " + alias;
    }

    private String where() {
        return conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions);
    }
}
