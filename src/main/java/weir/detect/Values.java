package weir.detect;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weir.connect.Database;
import weir.connect.Sql;

/**
 * The values that a state column is known to take.
 *
 * @param all in the order of their declaration, then of their frequency
 * @param closed the column can take no other
 * @param names the words for values that are codes, from a lookup table or the column's comment
 */
record Values(
        Table.Column column, List<String> all, boolean closed, Optional<String> initial, Map<String, String> names) {

    private static final Sql LOOKUP = Sql.load(Values.class, "lookup");
    /** As in "0 = pending, 1: running". */
    private static final Pattern LEGEND =
            Pattern.compile("(?<![\\w-])(-?\\d+|\\p{Lu})\\s*(?:=>|->|[=:-])\\s*(\\p{L}[\\p{L}_]*+(?: \\p{L}{2,}+)*+)");

    static Values read(Database database, Tables tables, Table table, Sampler sampler, Table.Column column) {
        Definition.Details details = sampler.definition().of(column);
        Map<String, String> names = new LinkedHashMap<>();
        Matcher legend = LEGEND.matcher(details.comment());
        while (legend.find()) {
            names.put(legend.group(1), legend.group(2));
        }
        table.referenceFrom(column)
                .ifPresent(reference -> tables.get(reference.table())
                        .filter(Table::readable)
                        .ifPresent(lookup -> names.putAll(lookUp(database, lookup, reference.key()))));

        Set<String> all = new LinkedHashSet<>(details.allowed());
        boolean closed = !all.isEmpty() || !names.isEmpty();
        if (all.isEmpty()) {
            all.addAll(names.keySet());
            details.initialValue().ifPresent(all::add);
            sampler.definition().indexes().forEach(index -> all.addAll(index.valuesOf(column.name())));
        }
        all.addAll(sampler.values(column).keySet());
        List<String> ordered = column.type() == Table.Type.INTEGER
                ? all.stream()
                        .filter(value -> value.matches("-?\\d{1,18}"))
                        .map(Long::valueOf)
                        .sorted()
                        .map(String::valueOf)
                        .toList()
                : List.copyOf(all);
        return new Values(column, ordered, closed, details.initialValue(), names);
    }

    private static Map<String, String> lookUp(Database database, Table lookup, String key) {
        Table.Column keyColumn = lookup.column(key);
        Table.Column name = keyColumn.type() == Table.Type.TEXT
                ? keyColumn
                : lookup.columns().stream()
                        .filter(column -> column.type() == Table.Type.TEXT)
                        .findFirst()
                        .orElse(keyColumn);
        return database.read(transaction -> transaction
                .query(LOOKUP.with(Map.of("table", lookup.sql(), "key", keyColumn.sql(), "name", name.sql()))
                        .text())
                .bind("limit", Sampler.MOST_VALUES + 1)
                .reduceResultSet(new LinkedHashMap<String, String>(), (names, row, _) -> {
                    names.put(row.getString("value"), row.getString("name"));
                    return names;
                }));
    }

    String word(String value) {
        return names.getOrDefault(value, value);
    }

    /** A number or a letter, whose meaning is in the application's code. */
    boolean isCode(String value) {
        return word(value).matches("-?\\d+|\\p{L}");
    }
}
