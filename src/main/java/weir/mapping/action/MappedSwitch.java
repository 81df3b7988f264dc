package weir.mapping.action;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.db.catalog.Catalog;
import weir.db.catalog.Relation;
import weir.mapping.resolve.FragmentChecker;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.spec.ActionsMapping;
import weir.mapping.spec.PauseSwitch;
import weir.mapping.spec.SqlFragment;
import weir.model.Field;
import weir.model.UsageException;
import weir.sql.Sql;

/**
 * A mapping's {@link PauseSwitch} as SQL for its real table. Each statement takes the queue's name as {@code :queue}.
 *
 * @param touched by column name
 */
public record MappedSwitch(
        PauseSwitch mapping,
        Relation table,
        Relation.Column queue,
        Relation.Column pausedAt,
        Map<String, SqlFragment> touched,
        Map<String, String> placeholders) {
    private static final String PLACE = "actions.pause_switch";

    /**
     * How one named queue's switch stands.
     *
     * @param pausedAt the server's own text, or null while the queue runs
     * @param version its row's {@code xmin}, or zero if it has no row
     */
    public record Position(String queue, @Nullable String pausedAt, long version) {
        /** Of a queue that has no row, where only a paused one has. */
        public static Position withNoRow(String queue) {
            return new Position(queue, null, 0);
        }

        static Position read(ResultSet row) throws SQLException {
            return new Position(row.getString("queue"), row.getString("paused_at"), row.getLong("version"));
        }

        public boolean isPaused() {
            return pausedAt != null;
        }
    }

    /** Empty if the mapping has no switch, or this version of the library lacks it. */
    public static Optional<MappedSwitch> find(Transaction transaction, MappedQueue jobs) {
        PauseSwitch mapping = ActionsMapping.of(jobs.mapping()).pauseSwitch();
        if (mapping == null || jobs.readOnly() != null || !jobs.jobs().has(Field.QUEUE)) {
            return Optional.empty();
        }
        String name = Sql.identifier(jobs.jobs().relation().schema()) + "." + Sql.identifier(mapping.table());
        return Catalog.lookUp(transaction, name).stream()
                .filter(table -> table.column(mapping.pausedAt()).isPresent())
                .findFirst()
                .map(table -> fit(transaction, mapping, table));
    }

    /** Like {@link #find}, but says what can be done instead. */
    public static MappedSwitch require(Transaction transaction, MappedQueue jobs) {
        PauseSwitch mapping = ActionsMapping.of(jobs.mapping()).pauseSwitch();
        String lack = mapping == null
                ? jobs.name() + " has no pause switch that Weir can set."
                : "This database has no " + mapping.table() + "." + mapping.pausedAt()
                        + " by which to pause a named queue. A later version of the library may.";
        return find(transaction, jobs)
                .orElseThrow(() -> new UsageException(lack + " A hold can keep back the jobs that wait now."));
    }

    private static MappedSwitch fit(Transaction transaction, PauseSwitch mapping, Relation table) {
        Map<String, SqlFragment> touched = new LinkedHashMap<>();
        Objects.requireNonNullElse(mapping.touch(), Map.<String, SqlFragment>of())
                .forEach((name, value) -> touched.put(
                        FragmentChecker.column(PLACE + ".touch", table, name).name(), value));
        return new MappedSwitch(
                mapping,
                table,
                FragmentChecker.column(PLACE + ".queue", table, mapping.queue()),
                FragmentChecker.column(PLACE + ".paused_at", table, mapping.pausedAt()),
                touched,
                new FragmentChecker(transaction, table, "s").placeholders());
    }

    /**
     * The paused queues first.
     *
     * @param withJobs the named queues that have jobs, which stand in for the running ones where those have no row
     */
    public List<Position> list(Transaction transaction, int limit, List<String> withJobs) {
        List<Position> rows = transaction
                .query(sql("switch-list"))
                .bind("limit", limit)
                .map((row, _) -> Position.read(row))
                .list();
        Stream<Position> rowless = withJobs.stream()
                .filter(name -> mapping.rowPerPause()
                        && rows.stream().noneMatch(row -> row.queue().equals(name)))
                .map(Position::withNoRow);
        return Stream.concat(rows.stream(), rowless).limit(limit).toList();
    }

    /** Empty if the library knows no such queue. */
    public Optional<Position> read(Transaction transaction, String name) {
        return run(transaction, sql("switch-read").text(), name)
                .or(() -> Optional.of(Position.withNoRow(name)).filter(_ -> mapping.rowPerPause()));
    }

    /** Runs one of this switch's statements that returns a row. */
    public Optional<Position> run(Transaction transaction, String statement, String name) {
        return transaction
                .query(statement)
                .bind("queue", name)
                .map((row, _) -> Position.read(row))
                .findFirst();
    }

    /** Returns the queue's row unless it has none, or another session holds it. */
    public String lock() {
        return sql("switch-read").text().strip() + " FOR UPDATE SKIP LOCKED";
    }

    /** Returns the row as it becomes, or as it was if it is deleted. */
    public String write(boolean pause) {
        Map<String, String> values = new LinkedHashMap<>();
        values.put(pausedAt.sql(), pause ? "now()" : "NULL");
        touched.forEach((name, value) -> values.put(Sql.identifier(name), "(" + value.sql(meanings(pause)) + ")"));
        String statement = !mapping.rowPerPause() ? "switch-update" : pause ? "switch-insert" : "switch-delete";
        return sql(statement)
                .with("columns", String.join(", ", values.keySet()))
                .with("values", String.join(", ", values.values()))
                .with(
                        "assignments",
                        values.entrySet().stream()
                                .map(each -> each.getKey() + " = " + each.getValue())
                                .collect(Collectors.joining(", ")))
                .text();
    }

    /** The signal to workers, if the library sends one. */
    public Optional<String> notice(boolean pause) {
        Map<String, String> meanings = meanings(pause);
        return Optional.ofNullable(mapping.notifies())
                .map(notice -> sql("switch-notify")
                        .with("channel", notice.channel().sql(meanings))
                        .with("payload", notice.payload().sql(meanings))
                        .with(
                                "when",
                                notice.when() == null ? "true" : notice.when().sql(meanings))
                        .text());
    }

    private Map<String, String> meanings(boolean pause) {
        Map<String, String> meanings = new HashMap<>(placeholders);
        meanings.put("queue", "CAST(:queue AS text)");
        meanings.put("action", pause ? "'pause'" : "'resume'");
        return meanings;
    }

    private Sql sql(String name) {
        Map<String, String> names = Map.of("table", table.sql(), "queue", queue.sql(), "paused_at", pausedAt.sql());
        return Sql.load(MappedSwitch.class, name)
                .with(names)
                .with(
                        "row",
                        Sql.load(MappedSwitch.class, "switch-row")
                                .with(names)
                                .text()
                                .strip());
    }
}
