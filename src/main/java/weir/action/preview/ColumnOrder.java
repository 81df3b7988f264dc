package weir.action.preview;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.db.catalog.Index;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.mapping.spec.ClaimOrder;
import weir.model.Field;
import weir.model.JobState;
import weir.sql.Sql;

/** The order in which workers take jobs, in the table's own columns, so that SQL can place a row that is only forecast. */
record ColumnOrder(List<Key> keys, boolean acrossQueues) {
    private static final Pattern PRIORITY = Pattern.compile("(?i).*priority.*|(.*_)?(prio|urgency|rank)(_.*)?");

    record Key(String column, boolean descending, boolean nullsFirst) {}

    /** The mapping's order or, failing that, the one that the claim index shows. Null if neither does. */
    static @Nullable ColumnOrder of(List<Index> btrees, MappedQueue queue) {
        MappedTable jobs = queue.jobs();
        // A preset may be fitted to a table with a priority that it knows nothing of.
        Optional<ClaimOrder> mapped = queue.claimOrder().filter(_ -> jobs.has(Field.PRIORITY) || !hasPriority(jobs));
        if (mapped.isPresent()) {
            return of(mapped.get(), jobs);
        }
        if (!jobs.isStored(Field.STATE)) {
            return null;
        }
        Set<ColumnOrder> orders = btrees.stream()
                .filter(index -> !index.columns().contains(""))
                .flatMap(index -> shownBy(index, jobs).stream())
                .collect(Collectors.toSet());
        return orders.size() == 1 ? orders.iterator().next() : null;
    }

    /** Null if the order has a field that no one column holds. */
    private static @Nullable ColumnOrder of(ClaimOrder order, MappedTable jobs) {
        List<Key> keys = order.terms().stream()
                .filter(term -> jobs.isStored(term.field()))
                .map(term -> new Key(name(jobs, term.field()), term.descending(), term.nullsFirst()))
                .toList();
        return keys.size() == order.terms().size() ? new ColumnOrder(keys, order.acrossQueues()) : null;
    }

    static boolean hasPriority(MappedTable jobs) {
        return jobs.relation().columnNames().stream().anyMatch(PRIORITY.asMatchPredicate());
    }

    private static Optional<ColumnOrder> shownBy(Index index, MappedTable jobs) {
        String state = name(jobs, Field.STATE);
        List<String> fixed = List.of(state, name(jobs, Field.QUEUE));
        List<Key> order = index.keys().stream()
                .dropWhile(key -> fixed.contains(key.column()))
                .map(key -> new Key(key.column(), key.descending(), key.nullsFirst()))
                .toList();
        List<String> times = List.of(name(jobs, Field.READY_AT), name(jobs, Field.ENQUEUED_AT), name(jobs, Field.KEY));
        List<String> columns = order.stream().map(Key::column).toList();
        // An index of every state that ignores the ready time may only serve lists.
        boolean byState =
                index.columns().subList(0, index.keys().size() - order.size()).contains(state)
                        && (!jobs.has(Field.READY_AT) || columns.contains(name(jobs, Field.READY_AT)));
        boolean forClaims = index.isPartial() ? selectsQueuedJobs(index.condition(), jobs) : byState;
        boolean wholeOrder =
                columns.stream().allMatch(PRIORITY.asMatchPredicate().or(times::contains))
                        && order.stream().anyMatch(key -> times.contains(key.column()) && !key.descending())
                        && hasPriority(jobs) == columns.stream().anyMatch(PRIORITY.asMatchPredicate());
        return forClaims && wholeOrder ? Optional.of(new ColumnOrder(order, false)) : Optional.empty();
    }

    private static boolean selectsQueuedJobs(String condition, MappedTable jobs) {
        return ForecastQuery.mentions(condition, name(jobs, Field.STATE))
                && !condition.contains("<>")
                && !condition.contains("(NOT ")
                && jobs.valuesOf(List.of(JobState.QUEUED)).stream()
                        .anyMatch(value -> ForecastQuery.mentions(condition, value));
    }

    private static String name(MappedTable jobs, Field field) {
        return jobs.has(field) ? jobs.definition(field).name() : "";
    }

    /** As a list for ORDER BY. */
    String sql() {
        return keys.stream()
                .map(key -> Sql.identifier(key.column())
                        + (key.descending() ? " DESC" : "")
                        + (key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST"))
                .collect(Collectors.joining(", "));
    }

    /** True if the row under one alias is taken after that under the other. */
    String isLater(String alias, String than) {
        String later = "false";
        for (Key key : keys.reversed()) {
            String one = alias + "." + Sql.identifier(key.column());
            String other = than + "." + Sql.identifier(key.column());
            later = "CASE WHEN " + one + " IS NOT DISTINCT FROM " + other + " THEN " + later + " ELSE coalesce(" + one
                    + (key.descending() ? " < " : " > ") + other + ", " + (key.nullsFirst() ? other : one)
                    + " IS NULL) END";
        }
        return later;
    }
}
