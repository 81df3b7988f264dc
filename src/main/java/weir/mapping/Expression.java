package weir.mapping;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import weir.queue.UsageException;

/**
 * Where a field's value comes from.
 *
 * @param columns one column, or the several of a composite key; empty if it is SQL
 * @param alternatives SQL for successive versions of a schema; the first whose columns exist is used
 */
public record Expression(List<String> columns, List<Fragment> alternatives) {
    public static Expression column(String... names) {
        return new Expression(List.of(names), List.of());
    }

    public static Expression sql(String sql) {
        return new Expression(List.of(), List.of(Fragment.of(sql)));
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Expression parse(JsonNode json) {
        return json.isObject() && json.size() == 1 && json.has("sql")
                ? new Expression(
                        List.of(),
                        texts(json.get("sql")).stream().map(Fragment::of).toList())
                : new Expression(texts(json), List.of());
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
    public Optional<Fragment> fragmentFor(Relation table, String alias) {
        return alternatives.stream().filter(sql -> sql.fits(table, alias)).findFirst();
    }

    /** The names of the table's columns that it reads. */
    Set<String> columnsRead(Relation table, String alias) {
        return fragmentFor(table, alias)
                .map(sql -> sql.columns(alias))
                .orElseGet(() -> columns.stream()
                        .flatMap(name -> table.column(name).stream())
                        .map(Relation.Column::name)
                        .collect(Collectors.toSet()));
    }

    boolean fits(Relation table, String alias) {
        return columns.isEmpty()
                ? fragmentFor(table, alias).isPresent()
                : columns.stream().allMatch(name -> table.column(name).isPresent());
    }
}
