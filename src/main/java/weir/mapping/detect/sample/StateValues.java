package weir.mapping.detect.sample;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weir.db.Database;
import weir.sql.Sql;

/**
 * The values that a state column is known to take.
 *
 * @param all in the order of their declaration, then of their frequency
 * @param closed the column can take no other
 * @param names the words for values that are codes, from a lookup table or the column's comment
 */
public record StateValues(
        TableOutline.Column column,
        List<String> all,
        boolean closed,
        Optional<String> initial,
        Map<String, String> names) {

    private static final Sql LOOKUP = Sql.load(StateValues.class, "lookup");
    /** As in "0 = pending, 1: running". */
    private static final Pattern LEGEND =
            Pattern.compile("(?<![\\w-])(-?\\d+|\\p{Lu})\\s*(?:=>|->|[=:-])\\s*(\\p{L}[\\p{L}_]*+(?: \\p{L}{2,}+)*+)");

    public static StateValues read(
            Database database,
            TableOutlines tables,
            TableOutline table,
            RowSampler sampler,
            TableOutline.Column column) {
        TableDefinition.Details details = sampler.definition().of(column);
        Map<String, String> names = new LinkedHashMap<>();
        Matcher legend = LEGEND.matcher(details.comment());
        while (legend.find()) {
            names.put(legend.group(1), legend.group(2));
        }
        table.referenceFrom(column)
                .ifPresent(reference -> tables.get(reference.table())
                        .filter(TableOutline::readable)
                        .ifPresent(lookup -> names.putAll(lookUp(database, lookup, reference.key()))));

        Set<String> all = new LinkedHashSet<>(details.allowed());
        boolean closed = !all.isEmpty() || !names.isEmpty();
        if (all.isEmpty()) {
            all.addAll(names.keySet());
            details.initialValue().ifPresent(all::add);
            sampler.definition().indexes().forEach(index -> all.addAll(index.valuesOf(column.name())));
        }
        all.addAll(sampler.values(column).keySet());
        List<String> ordered = column.type() == TableOutline.Type.INTEGER
                ? all.stream()
                        .filter(value -> value.matches("-?\\d{1,18}"))
                        .map(Long::valueOf)
                        .sorted()
                        .map(String::valueOf)
                        .toList()
                : List.copyOf(all);
        return new StateValues(column, ordered, closed, details.initialValue(), names);
    }

    private static Map<String, String> lookUp(Database database, TableOutline lookup, String key) {
        TableOutline.Column keyColumn = lookup.column(key);
        TableOutline.Column name = keyColumn.type() == TableOutline.Type.TEXT
                ? keyColumn
                : lookup.columns().stream()
                        .filter(column -> column.type() == TableOutline.Type.TEXT)
                        .findFirst()
                        .orElse(keyColumn);
        return database.read(transaction -> transaction
                .query(LOOKUP.with(Map.of("table", lookup.sql(), "key", keyColumn.sql(), "name", name.sql()))
                        .text())
                .bind("limit", RowSampler.MAX_VALUES + 1)
                .reduceResultSet(new LinkedHashMap<String, String>(), (names, row, _) -> {
                    names.put(row.getString("value"), row.getString("name"));
                    return names;
                }));
    }

    public String word(String value) {
        return names.getOrDefault(value, value);
    }

    /** A number or a letter, whose meaning is in the application's code. */
    public boolean isCode(String value) {
        return word(value).matches("-?\\d+|\\p{L}");
    }
}
