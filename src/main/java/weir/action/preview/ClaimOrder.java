package weir.action.preview;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.db.catalog.Index;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.model.JobState;
import weir.sql.Sql;

/** The order in which workers take the waiting jobs of one named queue, as the index that serves their claim shows it. */
record ClaimOrder(List<Key> keys) {
    private static final Pattern PRIORITY = Pattern.compile("(?i).*priority.*|(.*_)?(prio|urgency|rank)(_.*)?");

    record Key(String column, boolean descending, boolean nullsFirst) {}

    /** Null if nothing shows the order, or indexes disagree. A preset with nothing else to order by goes by enqueue time. */
    static @Nullable ClaimOrder of(List<Index> btrees, MappedTable jobs, boolean preset) {
        if (!jobs.isStored(Field.STATE)) {
            return null;
        }
        Set<ClaimOrder> orders = btrees.stream()
                .filter(index -> !index.columns().contains(""))
                .flatMap(index -> shownBy(index, jobs).stream())
                .collect(Collectors.toSet());
        if (orders.isEmpty()
                && preset
                && !hasPriority(jobs)
                && !jobs.has(Field.READY_AT)
                && jobs.isStored(Field.ENQUEUED_AT)) {
            return new ClaimOrder(List.of(new Key(name(jobs, Field.ENQUEUED_AT), false, false)));
        }
        return orders.size() == 1 ? orders.iterator().next() : null;
    }

    static boolean hasPriority(MappedTable jobs) {
        return jobs.relation().columnNames().stream().anyMatch(PRIORITY.asMatchPredicate());
    }

    private static Optional<ClaimOrder> shownBy(Index index, MappedTable jobs) {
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
        return forClaims && wholeOrder ? Optional.of(new ClaimOrder(order)) : Optional.empty();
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
