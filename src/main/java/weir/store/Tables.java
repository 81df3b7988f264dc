package weir.store;

import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;
import weir.sql.Sql;

/**
 * One queue's rows within a transaction of a {@link Store}. A statement is written once, in SQL that SQLite and
 * PostgreSQL share. It tests {@code {{of_queue}}}, and begins its columns and their values with {@code
 * {{queue_column}}} and {@code {{queue_value}}}.
 *
 * @param queue its number in a team's tables; null in a file, which holds one queue and has no such column
 */
public record Tables(Handle handle, @Nullable Long queue) {
    private static final Map<String, String> IN_FILE =
            Map.of("of_queue", "true", "queue_column", "", "queue_value", "");

    public Query query(Sql sql) {
        return handle.createQuery(text(sql)).bindMap(sql.values());
    }

    /** Returns how many rows it changed. */
    public int update(Sql sql, Map<String, ?> values) {
        return handle.createUpdate(text(sql)).bindMap(values).execute();
    }

    public PreparedBatch batch(Sql sql) {
        return handle.prepareBatch(text(sql));
    }

    private String text(Sql sql) {
        return sql.with(
                        queue == null
                                ? IN_FILE
                                : Map.of(
                                        "of_queue",
                                        "queue = " + queue,
                                        "queue_column",
                                        "queue, ",
                                        "queue_value",
                                        queue + ", "))
                .text();
    }
}
