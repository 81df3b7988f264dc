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
import weir.db.catalog.Relation;
import weir.db.catalog.Relation.Category;
import weir.db.catalog.Relation.Column;
import weir.sql.Sql;

/**
 * The values that a state column is known to take.
 *
 * @param all in the order of their declaration, then of their frequency
 * @param closed the column can take no other
 * @param names the words for values that are codes, from a lookup table or the column's comment
 */
public record StateValues(
        Column column, List<String> all, boolean closed, Optional<String> initial, Map<String, String> names) {

    private static final Sql LOOKUP = Sql.load(StateValues.class, "lookup");
    /** As in "0 = pending, 1: running". */
    private static final Pattern LEGEND =
            Pattern.compile("(?<![\\w-])(-?\\d+|\\p{Lu})\\s*(?:=>|->|[=:-])\\s*(\\p{L}[\\p{L}_]*+(?: \\p{L}{2,}+)*+)");

    public static StateValues read(
            Database database, Map<Long, Relation> tables, Relation table, RowSampler sampler, Column column) {
        Column declared = sampler.definition().inFull(column);
        Map<String, String> names = new LinkedHashMap<>();
        Matcher legend = LEGEND.matcher(declared.comment());
        while (legend.find()) {
            names.put(legend.group(1), legend.group(2));
        }
        table.referenceFrom(column)
                .ifPresent(reference -> Optional.ofNullable(tables.get(reference.table()))
                        .filter(Relation::readable)
                        .ifPresent(lookup -> names.putAll(lookUp(database, lookup, reference.key()))));

        Set<String> all = new LinkedHashSet<>(declared.allowedValues());
        boolean closed = !all.isEmpty() || !names.isEmpty();
        if (all.isEmpty()) {
            all.addAll(names.keySet());
            declared.defaultValue().ifPresent(all::add);
            sampler.definition().indexes().forEach(index -> all.addAll(index.valuesOf(column.name())));
        }
        all.addAll(sampler.values(column).keySet());
        List<String> ordered = column.category() == Category.INTEGER
                ? all.stream()
                        .filter(value -> value.matches("-?\\d{1,18}"))
                        .map(Long::valueOf)
                        .sorted()
                        .map(String::valueOf)
                        .toList()
                : List.copyOf(all);
        return new StateValues(column, ordered, closed, declared.defaultValue(), names);
    }

    private static Map<String, String> lookUp(Database database, Relation lookup, String key) {
        Column keyColumn = lookup.requireColumn(key);
        Column name = keyColumn.category() == Category.TEXT
                ? keyColumn
                : lookup.columns().stream()
                        .filter(column -> column.category() == Category.TEXT)
                        .findFirst()
                        .orElse(keyColumn);
        return database.read(transaction -> transaction
                .query(LOOKUP.with(Map.of("table", lookup.sql(), "key", keyColumn.sql(), "name", name.sql())))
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
