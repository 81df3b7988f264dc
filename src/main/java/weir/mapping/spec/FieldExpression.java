package weir.mapping.spec;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import weir.db.catalog.Relation;
import weir.model.UsageException;

/**
 * Where a field's value comes from.
 *
 * @param columns one column, or the several of a composite key; empty if it is SQL
 * @param alternatives SQL for successive versions of a schema; the first whose columns exist is used
 */
public record FieldExpression(List<String> columns, List<SqlFragment> alternatives) {
    public FieldExpression {
        columns = List.copyOf(columns);
        alternatives = List.copyOf(alternatives);
    }

    public static FieldExpression column(String... names) {
        return new FieldExpression(List.of(names), List.of());
    }

    public static FieldExpression sql(String sql) {
        return new FieldExpression(List.of(), List.of(SqlFragment.of(sql)));
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static FieldExpression parse(JsonNode json) {
        return json.isObject() && json.size() == 1 && json.has("sql")
                ? new FieldExpression(
                        List.of(),
                        texts(json.get("sql")).stream().map(SqlFragment::of).toList())
                : new FieldExpression(texts(json), List.of());
    }

    private static List<String> texts(JsonNode json) {
        List<JsonNode> items = json.isArray() ? json.valueStream().toList() : List.of(json);
        if (items.isEmpty() || !items.stream().allMatch(JsonNode::isString)) {
            throw new UsageException("write a column's name in quotes, or {\"sql\": \"an expression\"}.");
        }
        return items.stream().map(JsonNode::asString).toList();
    }

    @JsonValue
    Object json() {
        return columns.isEmpty() ? Map.of("sql", oneOrAll(alternatives)) : oneOrAll(columns);
    }

    private static Object oneOrAll(List<?> items) {
        return items.size() == 1 ? items.getFirst() : items;
    }

    /** The first alternative that the table has the columns for. */
    public Optional<SqlFragment> fragmentFor(Relation table, String alias) {
        return alternatives.stream().filter(sql -> sql.fits(table, alias)).findFirst();
    }

    /** The names of the table's columns that it reads. */
    public Set<String> columnsRead(Relation table, String alias) {
        return fragmentFor(table, alias)
                .map(sql -> sql.columns(alias))
                .orElseGet(() -> columns.stream()
                        .flatMap(name -> table.column(name).stream())
                        .map(Relation.Column::name)
                        .collect(Collectors.toSet()));
    }

    public boolean fits(Relation table, String alias) {
        return columns.isEmpty()
                ? fragmentFor(table, alias).isPresent()
                : columns.stream().allMatch(name -> table.column(name).isPresent());
    }
}
