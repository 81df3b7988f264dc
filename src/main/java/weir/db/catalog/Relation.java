package weir.db.catalog;

import java.util.List;
import java.util.Optional;
import weir.model.Spelling;
import weir.sql.Sql;

/**
 * A table as the catalog describes it to the connected role.
 *
 * @param readable the role may use the schema and SELECT from the table
 */
public record Relation(
        long oid,
        String schema,
        String name,
        boolean view,
        boolean readable,
        RowSecurity rowSecurity,
        List<Column> columns) {

    /** How row-level security bears on the role. */
    public enum RowSecurity {
        OFF,
        /** Policies may hide some rows. */
        FILTERS,
        /** No policy admits the role, so it sees an empty table and no error. */
        HIDES_ALL
    }

    /**
     * A column.
     *
     * @param name empty for a field that is computed
     * @param type as SQL spells it, ready for a cast
     * @param labels the values of an enum type; empty for any other
     * @param checks the text of the CHECK constraints on this column alone
     */
    public record Column(String name, String type, List<String> labels, String checks) {
        public static Column computed(String name, String type) {
            return new Column(name, type, List.of(), "");
        }

        public String of(String alias) {
            return alias + "." + Sql.identifier(name);
        }
    }

    public List<String> columnNames() {
        return columns.stream().map(Column::name).toList();
    }

    public Relation withColumns(List<Column> others) {
        return new Relation(oid, schema, name, view, readable, rowSecurity, others);
    }

    /** Finds a column as people name it: in its own letter case or, failing that, in any. */
    public Optional<Column> column(String wanted) {
        return Spelling.find(wanted, columns, Column::name);
    }

    /** Loads a statement whose {@code tree} is the table bound to {@code :table}, with all of its partitions. */
    public static Sql overTree(Class<?> owner, String name) {
        return Sql.load(owner, name)
                .with("tree", Sql.load(Relation.class, "tree").text());
    }

    /** Loads a statement whose {@code admits_role} is true of a policy {@code p} that applies to the connected role. */
    public static Sql overPolicies(Class<?> owner, String name) {
        return Sql.load(owner, name)
                .with("admits_role", Sql.load(Relation.class, "policy-admits").text());
    }

    public String sql() {
        return Sql.identifier(schema) + "." + Sql.identifier(name);
    }

    public String fullName() {
        return schema + "." + name;
    }
}
