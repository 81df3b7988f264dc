package weir.db.catalog;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.model.Spelling;
import weir.model.UsageException;
import weir.sql.Sql;

/**
 * A table as the catalog describes it to the connected role.
 *
 * @param readable the role may use the schema and SELECT from the table
 * @param references its foreign keys of one column
 */
public record Relation(
        long oid,
        String schema,
        String name,
        boolean view,
        boolean readable,
        RowSecurity rowSecurity,
        List<Column> columns,
        List<Reference> references) {

    public Relation {
        columns = List.copyOf(columns);
        references = List.copyOf(references);
    }

    /** How row-level security bears on the role. */
    public enum RowSecurity {
        OFF,
        /** Policies may hide some rows. */
        FILTERS,
        /** No policy admits the role, so it sees an empty table and no error. */
        HIDES_ALL
    }

    /** A column's type, as far as it bears on what the column can mean. An enum is text. */
    public enum Category {
        TIME,
        /** A timestamp without a time zone. */
        ZONELESS,
        INTEGER,
        TEXT,
        BOOLEAN,
        JSON,
        OTHER
    }

    /** A foreign key from a column to the key of the table with that oid. */
    public record Reference(String column, long table, String key) {}

    /**
     * The rest of a column's declaration.
     *
     * @param declaredType with its length or precision
     * @param expression the SQL of its default or, if it is generated, of its value; empty if it has neither
     */
    public record Details(String declaredType, String expression, String comment) {}

    /**
     * A column.
     *
     * @param name empty for a field that is computed
     * @param type as SQL spells it, ready for a cast
     * @param required it is NOT NULL
     * @param filled an INSERT that leaves it out gets a value for it
     * @param labels the values of an enum type; empty for any other
     * @param constraints the text of each CHECK constraint on this column alone
     * @param details only {@link Catalog#columns} reads them
     */
    public record Column(
            String name,
            String type,
            Category category,
            boolean required,
            boolean filled,
            boolean generated,
            List<String> labels,
            List<String> constraints,
            @Nullable Details details) {
        public Column {
            labels = List.copyOf(labels);
            constraints = List.copyOf(constraints);
        }

        /** For a value that SQL computes, and no table holds. */
        public static Column computed(String name, String type) {
            return new Column(name, type, Category.OTHER, false, false, true, List.of(), List.of(), null);
        }

        /** The constraints as one text. */
        public String checks() {
            return String.join(" ", constraints);
        }

        /** The only values that it can hold, in the order of their declaration; none if it can hold any. */
        public List<String> allowedValues() {
            if (!labels.isEmpty()) {
                return labels;
            }
            return constraints.stream()
                    .filter(check -> check.contains(" = ") && !check.matches("(?s).*([<>~]|\\bNOT \\(|\\w\\().*"))
                    .flatMap(check -> PrintedSql.constants(check).stream())
                    .distinct()
                    .toList();
        }

        /** Empty if it has no default, or its details were not read. */
        public String defaultSql() {
            return details == null || generated ? "" : details.expression();
        }

        /** Its default, if that is a constant. */
        public Optional<String> defaultValue() {
            return PrintedSql.constants(defaultSql()).stream()
                    .filter(_ -> defaultSql().matches("(?s)('|\\d).*"))
                    .findFirst();
        }

        public String comment() {
            return details == null ? "" : details.comment();
        }

        public boolean isTimestamp() {
            return category == Category.TIME || category == Category.ZONELESS;
        }

        public String sql() {
            return Sql.identifier(name);
        }

        public String of(String alias) {
            return alias + "." + sql();
        }
    }

    public List<String> columnNames() {
        return columns.stream().map(Column::name).toList();
    }

    public Relation withColumns(List<Column> others) {
        return new Relation(oid, schema, name, view, readable, rowSecurity, others, references);
    }

    /** Finds a column as people name it: in its own letter case or, failing that, in any. */
    public Optional<Column> column(String wanted) {
        return Spelling.find(wanted, columns, Column::name);
    }

    /** As {@link #column}, but a wrong name is a {@link UsageException} with a suggestion. */
    public Column requireColumn(String typed) {
        return column(typed)
                .orElseThrow(() -> new UsageException(
                        fullName() + " has no column \"" + typed + "\"." + Spelling.suggest(typed, columnNames())));
    }

    public Optional<Reference> referenceFrom(Column column) {
        return references.stream()
                .filter(reference -> reference.column().equals(column.name()))
                .findFirst();
    }

    /** Loads a statement whose {@code tree} is the tables bound to {@code :tables}, with all of their partitions. */
    public static Sql overTree(Class<?> owner, String name) {
        return Sql.load(owner, name)
                .with("tree", Sql.load(Relation.class, "trees").text());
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

    /** As a mapping or {@code --table} takes it. */
    public String typedName() {
        return typed(schema) + "." + typed(name);
    }

    private static String typed(String part) {
        return part.matches("[\\p{L}\\p{N}_-]+") ? part : Sql.identifier(part);
    }
}
