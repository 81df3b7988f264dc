package weir.mapping.detect.sample;

import java.util.List;
import java.util.Optional;
import weir.model.Spelling;
import weir.model.UsageException;
import weir.sql.Sql;

/**
 * A table as the catalog outlines it.
 *
 * @param readable the role may SELECT from it
 */
public record TableOutline(
        long oid, String schema, String name, boolean readable, List<Column> columns, List<Reference> references) {

    /** A column's type, as far as it bears on what the column can mean. An enum is text. */
    public enum Type {
        TIME,
        ZONELESS,
        INTEGER,
        TEXT,
        BOOLEAN,
        JSON,
        OTHER
    }

    /**
     * A column.
     *
     * @param required it is NOT NULL
     * @param filled an INSERT that leaves it out gets a value for it
     */
    public record Column(String name, Type type, boolean required, boolean filled) {
        public String sql() {
            return Sql.identifier(name);
        }

        public boolean isTimestamp() {
            return type == Type.TIME || type == Type.ZONELESS;
        }
    }

    /** A foreign key from a column to the key of the table with that oid. */
    public record Reference(String column, long table, String key) {}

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

    public String sql() {
        return Sql.identifier(schema) + "." + Sql.identifier(name);
    }

    /** Finds a column in its own letter case or, failing that, in any. */
    public Column column(String typed) {
        return Spelling.find(typed, columns, Column::name)
                .orElseThrow(() -> new UsageException(fullName() + " has no column \"" + typed + "\"."
                        + Spelling.suggest(
                                typed, columns.stream().map(Column::name).toList())));
    }

    public Optional<Reference> referenceFrom(Column column) {
        return references.stream()
                .filter(reference -> reference.column().equals(column.name()))
                .findFirst();
    }
}
