package weir.scan;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.sql.Sql;

/**
 * Bounds the steps of a read along an index. It finds how far a number of index entries reach, and its user then reads
 * that range of values alone. So a step stays short however few rows meet a filter, and however many one hour holds.
 *
 * <p>An index that starts with the state is in order only within one state value. Each value is then a lane, and the
 * lanes are merged.
 *
 * @param value the SQL of the column to walk along
 * @param stateLanes from {@link #lanes}, if the index starts with the state; null if it starts with the value
 */
public record IndexWalker(
        MappedTable table,
        String value,
        boolean descending,
        @Nullable List<String> stateLanes) {
    /** The index entries of one step. The bounds are the values as text, and null if there are no entries. */
    public record Stretch(
            int entries, @Nullable String least, @Nullable String greatest) {
        public static final Stretch EMPTY = new Stretch(0, null, null);
    }

    /** A predicate for each of those values of the state column. */
    public static List<String> lanes(MappedTable table, Collection<String> stateValues) {
        return stateValues.stream().map(value -> table.holds(List.of(value))).toList();
    }

    /**
     * Walks back along the enqueue time, and returns the epoch second that so many rows reach. Empty if fewer are left.
     *
     * @param before in epoch seconds; may be infinite
     */
    public static Optional<Long> reachBack(
            Transaction transaction, MappedTable jobs, @Nullable List<String> stateLanes, double before, int rows) {
        String enqueued = jobs.sql(Field.ENQUEUED_AT);
        Condition onward = Condition.of(
                enqueued + " < to_timestamp(:before) AND " + enqueued + " > '-infinity'", "before", before);
        return new IndexWalker(jobs, enqueued, true, stateLanes)
                .query(transaction, "reach-back", onward, rows)
                .flatMap(query -> query.mapTo(Long.class).findOne());
    }

    /** The first so many entries among those that meet {@code onward}, a bound on the value. */
    public Stretch next(Transaction transaction, Condition onward, int entries) {
        return query(transaction, "stretch", onward, entries)
                .map(query -> query.map((row, _) ->
                                new Stretch(row.getInt("entries"), row.getString("least"), row.getString("greatest")))
                        .one())
                .orElse(Stretch.EMPTY);
    }

    /** Empty if there are no lanes, and so nothing to ask. */
    private Optional<Query> query(Transaction transaction, String statement, Condition onward, int entries) {
        List<String> lanes = stateLanes == null ? List.of("true") : stateLanes;
        if (lanes.isEmpty()) {
            return Optional.empty();
        }
        String direction = descending ? " DESC" : " ASC";
        String indexOrder = (stateLanes == null ? "" : table.sql(Field.STATE) + direction + ", ") + value + direction;
        Sql lane = Sql.load(IndexWalker.class, "lane")
                .with(Map.of("jobs", table.from(), "value", value, "onward", onward.sql(), "index_order", indexOrder));
        String merged =
                lanes.stream().map(one -> lane.with("lane", one).text()).collect(Collectors.joining(" UNION ALL "));
        Sql sql = Sql.load(IndexWalker.class, statement).with("lanes", merged).with("direction", direction);
        return Optional.of(transaction.query(sql).bindMap(onward.values()).bind("entries", entries));
    }
}
