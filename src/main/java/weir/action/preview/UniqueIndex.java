package weir.action.preview;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.db.catalog.Relation;
import weir.mapping.resolve.MappedTable;
import weir.scan.Condition;
import weir.sql.Sql;

/**
 * A unique index or an exclusion constraint of the jobs table.
 *
 * @param covers true of the rows that are in it
 * @param operators for each key, the one that is true of two values that clash
 */
record UniqueIndex(
        String name,
        boolean exclusion,
        boolean primary,
        boolean nullsEqual,
        String covers,
        List<String> keys,
        List<String> operators,
        List<String> types) {
    private static final String ALL =
            Relation.overTree(UniqueIndex.class, "unique-indexes").text();
    private static final Sql CONFLICTS = Sql.load(UniqueIndex.class, "conflicts");

    /** A job that the index would cover. See conflicts.sql. */
    record Entrant(
            UniqueIndex index,
            String job,
            @Nullable String holder,
            @Nullable Long digest,
            List<String> rivals) {}

    static List<UniqueIndex> of(Transaction transaction, MappedTable jobs) {
        return transaction
                .query(ALL)
                .bind("table", jobs.relation().sql())
                .map((row, _) -> new UniqueIndex(
                        row.getString("name"),
                        row.getBoolean("exclusion"),
                        row.getBoolean("is_primary"),
                        row.getBoolean("nulls_equal"),
                        ForecastQuery.fromCatalog(row.getString("covers")),
                        texts(row, "keys").stream()
                                .map(ForecastQuery::fromCatalog)
                                .toList(),
                        texts(row, "operators"),
                        texts(row, "types")))
                .list();
    }

    /** All of the SQL that decides a row's entry. */
    String sql() {
        return covers + " " + String.join(" ", keys);
    }

    String describe() {
        return (exclusion ? "exclusion constraint " : "unique index ") + name;
    }

    List<Entrant> entrants(Transaction transaction, MappedTable jobs, Condition forecast) {
        return transaction
                .query(CONFLICTS
                        .with(Map.of(
                                "rows", forecast.sql(),
                                "table", jobs.target(),
                                "key", jobs.keyText(),
                                "covers", covers,
                                "keys", each(", ", i -> keys.get(i) + " AS weir_" + i),
                                "clashes", each(" AND ", i -> clash(keys.get(i), i)),
                                "comparable",
                                        exclusion
                                                ? "false"
                                                : nullsEqual
                                                        ? "true"
                                                        : "num_nulls(" + each(", ", i -> "weir_" + i) + ") = 0",
                                "normal_keys", each(", ", this::normalKey),
                                "rivals", exclusion ? each(" AND ", i -> clash("other.weir_" + i, i)) : "false"))
                        .text())
                .bindMap(forecast.values())
                .map((row, _) -> new Entrant(
                        this,
                        row.getString("job"),
                        row.getString("holder"),
                        row.getObject("digest", Long.class),
                        texts(row, "rivals")))
                .list();
    }

    private String clash(String value, int i) {
        String entering = "entering.weir_" + i;
        return "(" + value + " " + operators.get(i) + " " + entering
                + (nullsEqual ? " OR " + value + " IS NULL AND " + entering + " IS NULL)" : ")");
    }

    /** These types have equal values that are spelt differently. */
    private String normalKey(int i) {
        return switch (types.get(i)) {
            case "citext" -> "lower(weir_" + i + "::text)";
            case "numeric" -> "trim_scale(weir_" + i + ")";
            default -> "weir_" + i;
        };
    }

    private String each(String separator, IntFunction<String> sql) {
        return IntStream.range(0, keys.size()).mapToObj(sql).collect(Collectors.joining(separator));
    }

    private static List<String> texts(ResultSet row, String column) throws SQLException {
        return List.of((String[]) row.getArray(column).getArray());
    }
}
