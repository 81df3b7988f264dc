package weir.jobs.list;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.mapping.resolve.MappedQueue;
import weir.model.Field;
import weir.scan.Condition;
import weir.sql.Sql;

/** A total order of jobs, in SQL. Java never compares two jobs, so it cannot disagree with the database. */
record JobOrder(MappedQueue queue, JobSort sort, boolean descending, boolean nullsFirst) {
    /**
     * A point in the order.
     *
     * @param key null for the point after every job that has this value
     */
    record Place(@Nullable String value, @Nullable String key) {}

    JobOrder reversed() {
        return new JobOrder(queue, sort, !descending, !nullsFirst);
    }

    String value() {
        return sort.sql(queue);
    }

    String direction() {
        return descending ? "DESC" : "ASC";
    }

    String sql() {
        return sql(value(), key());
    }

    private String sql(String value, String key) {
        return value + " " + direction() + (nullsFirst ? " NULLS FIRST, " : " NULLS LAST, ") + key + " " + direction();
    }

    /** True of the jobs that follow the place, which is all of them if there is none. */
    Condition after(@Nullable Place place) {
        return after(place, "after");
    }

    Condition before(Place place) {
        return reversed().after(place, "before");
    }

    private Condition after(@Nullable Place place, String name) {
        if (place == null) {
            return Condition.TRUE;
        }
        Condition laterKey = place.key() == null
                ? Condition.FALSE
                : Condition.of(
                        key() + onward() + "CAST(:" + name + "_key AS " + keyType() + ")", name + "_key", place.key());
        Condition isNull = Condition.of(value() + " IS NULL");
        if (place.value() == null) {
            return isNull.and(laterKey).or(nullsFirst ? Condition.of(value() + " IS NOT NULL") : Condition.FALSE);
        }
        return compared(onward(), name, place.value())
                .or(compared(" = ", name, place.value()).and(laterKey))
                .or(nullsFirst ? Condition.FALSE : isNull);
    }

    String onward() {
        return descending ? " < " : " > ";
    }

    Condition compared(String operator, String name, String text) {
        return Condition.of(value() + operator + "CAST(:" + name + " AS " + sort.type(queue) + ")", name, text);
    }

    /** Has the database sort those jobs, and returns the first of them. */
    List<ListedJob> first(Transaction transaction, List<ListedJob> jobs, int limit) {
        String value = "CAST(value AS " + sort.type(queue) + ")" + (sort.isByName() ? " COLLATE \"C\"" : "");
        return transaction
                .query(Sql.load(JobOrder.class, "rank").with("order", sql(value, "CAST(key AS " + keyType() + ")")))
                .bind("values", jobs.stream().map(ListedJob::sortValue).toArray(String[]::new))
                .bind("keys", jobs.stream().map(listed -> listed.job().key()).toArray(String[]::new))
                .bind("limit", limit)
                .map((row, _) -> jobs.get(row.getInt(1) - 1))
                .list();
    }

    private String key() {
        return queue.jobs().sql(Field.KEY);
    }

    private String keyType() {
        return JobSort.KEY.type(queue);
    }
}
