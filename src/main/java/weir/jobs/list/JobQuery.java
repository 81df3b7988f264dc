package weir.jobs.list;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.jobs.ErrorSql;
import weir.jobs.JobRow;
import weir.mapping.resolve.MappedQueue;
import weir.model.Dimension;
import weir.model.Field;
import weir.model.JobState;
import weir.scan.Condition;
import weir.secrets.Secrets;
import weir.sql.Sql;

/** The one statement that reads jobs for lists, searches and documents. */
public final class JobQuery {
    private JobQuery() {}

    static List<ListedJob> read(Transaction transaction, JobOrder order, Condition where, int limit) {
        MappedQueue queue = order.queue();
        Secrets secrets = queue.secrets();
        return transaction
                .query(Sql.load(JobQuery.class, "jobs")
                        .with(queue.fragments())
                        .with("key_text", queue.jobs().keyText())
                        .with("alias", queue.jobs().alias())
                        .with("dimensions", dimensionColumns(queue))
                        .with("error_start", ErrorSql.start(queue))
                        .with("lease_expired", queue.leaseExpired())
                        .with("scheduled", queue.inState(JobState.SCHEDULED))
                        .with("sort_value", order.value())
                        .with("where", where)
                        .with("order", order.sql()))
                .bind("limit", limit)
                .map((row, _) -> new ListedJob(job(queue, secrets, row), row.getString("sort_value")))
                .list();
    }

    /** Jobs that meet the condition, in an order that no index gives, so that the planner chooses its index by the condition alone. */
    public static List<JobRow> any(Transaction transaction, MappedQueue queue, Condition where, int limit) {
        return jobs(read(transaction, new JobOrder(queue, JobSort.STATE, false, false), where, limit));
    }

    public static List<JobRow> jobs(List<ListedJob> listed) {
        return listed.stream().map(ListedJob::job).toList();
    }

    private static JobRow job(MappedQueue queue, Secrets secrets, ResultSet row) throws SQLException {
        String state = row.getString("raw_state");
        JobState named = queue.jobs().stateOf(state);
        Instant enqueued = time(row, "job_enqueued_at");
        Instant finished = time(row, "job_finished_at");
        // A job that is tried again may keep the finish time of its last attempt.
        boolean over = named.isFinished()
                || named == JobState.PARTIAL
                || (named == JobState.OTHER && !Objects.equals(enqueued, finished));
        String payload = row.getString("payload_start");
        return new JobRow(
                row.getString("job_key"),
                name(secrets, row.getString("job_document")),
                row.getString("job_document"),
                name(secrets, row.getString("job_file_name")),
                names(row),
                payload == null
                        ? null
                        : secrets.mask(queue.jobs().definition(Field.PAYLOAD).name(), payload),
                number(row, "job_page"),
                row.getBoolean("scheduled") ? JobState.SCHEDULED : named,
                state,
                number(row, "job_attempt"),
                number(row, "job_max_attempts"),
                enqueued,
                time(row, "job_ready_at"),
                time(row, "job_started_at"),
                over ? finished : null,
                time(row, "job_lease_expires"),
                row.getBoolean("lease_expired"),
                queue.capabilities().stuckBy(),
                secrets.maskNullable(row.getString("error_start")),
                Objects.requireNonNull(time(row, "read_at")));
    }

    private static String dimensionColumns(MappedQueue queue) {
        return Arrays.stream(Dimension.values())
                .map(Dimension::field)
                .map(field -> "left(" + queue.tableOf(field).sql(field) + "::text, 300) AS job_" + field.word())
                .collect(Collectors.joining(", "));
    }

    private static Map<Dimension, String> names(ResultSet row) throws SQLException {
        Map<Dimension, String> names = new EnumMap<>(Dimension.class);
        for (Dimension dimension : Dimension.values()) {
            String name = row.getString("job_" + dimension.word());
            if (name != null) {
                names.put(dimension, name);
            }
        }
        return Collections.unmodifiableMap(names);
    }

    /** A URL may hold a password or a signature. Any other name, such as "Top secret: plans.pdf", is only a name. */
    private static @Nullable String name(Secrets secrets, @Nullable String name) {
        return name != null && name.contains("://") ? secrets.mask(name) : name;
    }

    public static @Nullable Integer number(ResultSet row, String column) throws SQLException {
        long value = row.getLong(column);
        return row.wasNull() ? null : Math.clamp(value, Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    /** Null for infinity. */
    static @Nullable Instant time(ResultSet row, String column) throws SQLException {
        OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
        return time == null || time.equals(OffsetDateTime.MAX) || time.equals(OffsetDateTime.MIN)
                ? null
                : time.toInstant();
    }
}
