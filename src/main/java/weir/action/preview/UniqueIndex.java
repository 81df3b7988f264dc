package weir.action.preview;

import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.action.rules.PlannedChange;
import weir.db.Transaction;
import weir.db.catalog.Index;
import weir.mapping.resolve.MappedTable;
import weir.sql.Sql;

/** A unique index or an exclusion constraint of the jobs table, and the query for the jobs that it would refuse. */
record UniqueIndex(String name, boolean primary, Index.Conflict conflict) {
    private static final Sql CONFLICTS = Sql.load(UniqueIndex.class, "conflicts");

    /** A job that would come into the index. See conflicts.sql. */
    record Entrant(
            UniqueIndex index,
            String job,
            @Nullable String holder,
            @Nullable Long digest,
            List<String> rivals) {}

    static List<UniqueIndex> of(List<Index> indexes) {
        return indexes.stream()
                .map(index -> new UniqueIndex(index.name(), index.primary(), Objects.requireNonNull(index.conflict())))
                .toList();
    }

    /** True of the rows that are in the index. */
    String covers() {
        return ForecastQuery.fromCatalog(conflict.covers());
    }

    /** All of the SQL that decides a row's entry. */
    String sql() {
        return covers() + " " + each(" ", this::key);
    }

    String describe() {
        return (conflict.exclusion() ? "exclusion constraint " : "unique index ") + name;
    }

    List<Entrant> entrants(Transaction transaction, ForecastQuery forecast, List<PlannedChange> changes) {
        MappedTable jobs = forecast.plan().queue().jobs();
        return transaction
                .query(CONFLICTS
                        .with("rows", Objects.requireNonNull(forecast.rows(changes, sql())))
                        .with("table", jobs.target())
                        .with("key", jobs.keyText())
                        .with("covers", covers())
                        .with("keys", each(", ", i -> key(i) + " AS weir_" + i))
                        .with("clashes", each(" AND ", i -> clash(key(i), i)))
                        .with("comparable", comparable())
                        .with("normal_keys", each(", ", this::normalKey))
                        .with(
                                "rivals",
                                conflict.exclusion() ? each(" AND ", i -> clash("other.weir_" + i, i)) : "false"))
                .map((row, _) -> new Entrant(
                        this,
                        row.getString("job"),
                        row.getString("holder"),
                        row.getObject("digest", Long.class),
                        List.of((String[]) row.getArray("rivals").getArray())))
                .list();
    }

    private String key(int i) {
        return ForecastQuery.fromCatalog(conflict.keys().get(i));
    }

    /** True of the rows whose keys can be compared by a digest. */
    private String comparable() {
        if (conflict.exclusion()) {
            return "false";
        }
        return conflict.nullsEqual() ? "true" : "num_nulls(" + each(", ", i -> "weir_" + i) + ") = 0";
    }

    private String clash(String value, int i) {
        String entering = "entering.weir_" + i;
        return "(" + value + " " + conflict.operators().get(i) + " " + entering
                + (conflict.nullsEqual() ? " OR " + value + " IS NULL AND " + entering + " IS NULL)" : ")");
    }

    /** These types have equal values that are spelt differently. */
    private String normalKey(int i) {
        return switch (conflict.types().get(i)) {
            case "citext" -> "lower(weir_" + i + "::text)";
            case "numeric" -> "trim_scale(weir_" + i + ")";
            default -> "weir_" + i;
        };
    }

    private String each(String separator, IntFunction<String> sql) {
        return IntStream.range(0, conflict.keys().size()).mapToObj(sql).collect(Collectors.joining(separator));
    }
}
