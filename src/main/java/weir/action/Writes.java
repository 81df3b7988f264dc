package weir.action;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;
import weir.connect.Sql;
import weir.connect.Transaction;
import weir.mapping.Field;
import weir.mapping.MappedTable;
import weir.queue.JobState;

/** All the SQL that changes a queue's tables. What to change, locking and the journal are decided elsewhere. */
final class Writes {
    /** Every column of a job or page that a move may set. The attempt and the enqueue time are not among them. */
    static final List<Field> WRITTEN =
            List.of(Field.STATE, Field.MAX_ATTEMPTS, Field.LEASE_EXPIRES, Field.READY_AT, Field.FINISHED_AT);

    private static final Sql MOVE = Sql.load(Writes.class, "move");
    private static final Sql ANNOUNCE = Sql.load(Writes.class, "announce");

    private Writes() {}

    /**
     * Moves those rows that are still as given, and returns them as they have become.
     *
     * @param restored for {@link Move#RESTORE}, the values for each row; otherwise empty
     */
    static List<Row> move(Transaction transaction, MappedTable table, Move move, List<Row> rows, List<Marks> restored) {
        Query query = transaction.query(statement(table, move));
        bind(query, "jobs", rows, Row::job);
        bind(query, "pages", rows, Row::page);
        bind(query, "versions", rows, Row::version);
        bind(query, "states", rows, row -> row.marks().state());
        bind(query, "attempts", rows, row -> row.marks().attempt());
        bind(query, "leases", rows, row -> row.marks().leaseExpires());
        bind(query, "old_states", restored, Marks::state);
        bind(query, "old_limits", restored, Marks::maxAttempts);
        bind(query, "old_leases", restored, Marks::leaseExpires);
        bind(query, "old_ready_times", restored, Marks::readyAt);
        bind(query, "old_finish_times", restored, Marks::finishedAt);
        return query.map((row, _) -> Row.read(row)).list();
    }

    /** Adds an unpublished outbox row for each job, and returns how many the table took. */
    static int announce(Transaction transaction, MappedTable outbox, List<String> jobs) {
        return transaction
                .update(ANNOUNCE.with(Map.of(
                                "outbox", outbox.relation().sql(),
                                "job", outbox.column(Field.JOB),
                                "job_type", outbox.definition(Field.JOB).type(),
                                "created_at", outbox.column(Field.CREATED_AT)))
                        .text())
                .bindArray("jobs", String.class, jobs)
                .execute();
    }

    private static String statement(MappedTable table, Move move) {
        String assignments = values(table, move).entrySet().stream()
                .filter(value -> table.has(value.getKey()))
                .map(value -> table.column(value.getKey()) + " = " + value.getValue())
                .collect(Collectors.joining(", "));
        return MOVE.with(Row.fragments(table)).with("assignments", assignments).text();
    }

    private static Map<Field, String> values(MappedTable table, Move move) {
        String limit = table.sql(Field.MAX_ATTEMPTS);
        String attempt = table.sql(Field.ATTEMPT);
        String lease = table.sql(Field.LEASE_EXPIRES);
        return new EnumMap<>(
                switch (move) {
                    case REVIVE ->
                        Map.of(
                                Field.STATE, literal(table, JobState.QUEUED),
                                // Not greatest(), which would put a limit on a job that has none.
                                Field.MAX_ATTEMPTS,
                                        "CASE WHEN " + limit + " <= " + attempt + " THEN " + attempt + " + 1 ELSE "
                                                + limit + " END",
                                Field.LEASE_EXPIRES, "NULL",
                                Field.READY_AT, "now()",
                                Field.FINISHED_AT, "NULL");
                    case CANCEL ->
                        Map.of(
                                Field.STATE,
                                literal(table, Rules.cancelled(table)),
                                // A live lease stays, and keeps the job from being revived under its worker.
                                Field.LEASE_EXPIRES,
                                "CASE WHEN " + lease + " >= now() THEN " + lease + " END",
                                Field.FINISHED_AT,
                                "now()");
                    case PAUSE -> Map.of(Field.STATE, literal(table, JobState.PARTIAL), Field.LEASE_EXPIRES, "NULL");
                    case KEEP -> Map.of(Field.STATE, table.sql(Field.STATE));
                    case RESTORE ->
                        Map.of(
                                Field.STATE,
                                        "CAST(seen.old_state AS "
                                                + table.definition(Field.STATE).type() + ")",
                                Field.MAX_ATTEMPTS, "seen.old_limit",
                                Field.LEASE_EXPIRES, "seen.old_lease",
                                Field.READY_AT, "seen.old_ready_at",
                                Field.FINISHED_AT, "seen.old_finished_at");
                });
    }

    /** The value that is written for a state. */
    static String value(MappedTable table, JobState state) {
        return table.valuesOf(List.of(state)).getFirst();
    }

    private static String literal(MappedTable table, JobState state) {
        return Sql.literal(value(table, state));
    }

    private static <T> void bind(Query query, String name, List<T> rows, Function<T, @Nullable Object> part) {
        List<@Nullable String> texts = new ArrayList<>(rows.size());
        for (T row : rows) {
            Object value = part.apply(row);
            texts.add(value == null ? null : value.toString());
        }
        query.bindArray(name, String.class, texts);
    }
}
