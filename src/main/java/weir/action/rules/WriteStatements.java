package weir.action.rules;

import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.action.journal.SkipReason;
import weir.db.Database;
import weir.db.Transaction;
import weir.db.catalog.Relation;
import weir.mapping.action.MappedAction;
import weir.mapping.action.MappedActions;
import weir.mapping.action.OutboxRules;
import weir.mapping.resolve.Liveness;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.model.JobState;
import weir.sql.Sql;

/** The text of every statement that changes a queue's tables: what is run, and what a person is shown beforehand. */
public record WriteStatements(MappedQueue queue, MappedActions actions) {
    /** The fields of a job or page that the journal keeps for every action, and that every undo restores. */
    public static final List<Field> WRITTEN =
            List.of(Field.STATE, Field.MAX_ATTEMPTS, Field.LEASE_EXPIRES, Field.READY_AT, Field.FINISHED_AT);

    private static final Pattern ARRAY_PARAMETER = Pattern.compile("CAST\\(:\\w+ AS \\w+\\[]\\)");

    private static final String NEW_NAMES = ", new_ready_at, new_priority";
    private static final String OLD_NAMES =
            ", old_state, old_limit, old_lease, old_ready_at, old_finished_at, old_columns";

    /** Leaves out the mapping's own SQL if the queue is read-only, since it may be for another version of the schema. */
    public static WriteStatements of(Database database, MappedQueue whole) {
        MappedQueue queue = whole.withoutSideTables();
        if (queue.readOnly() != null) {
            return new WriteStatements(queue, MappedActions.PLAIN);
        }
        List<MappedActions.Request> requests =
                Stream.of(ActionType.values()).map(type -> request(type, queue)).toList();
        return new WriteStatements(queue, MappedActions.fit(database, queue, requests));
    }

    private static MappedActions.Request request(ActionType type, MappedQueue queue) {
        Map<String, String> placeholders = type.move().places()
                ? Map.of("new_ready_at", "seen.new_ready_at", "new_priority", "seen.new_priority")
                : Map.of();
        List<Relation.Column> ownColumns = ownColumns(type.move(), queue.jobs());
        return new MappedActions.Request(
                type.word(), type.recipe(queue.mapping()), ownSkips(type, queue), ownColumns, placeholders);
    }

    /** What the move sets beyond {@link #WRITTEN}. An undo would leave it changed unless the journal kept it by name. */
    private static List<Relation.Column> ownColumns(Move move, MappedTable jobs) {
        return move.assignments(jobs).keySet().stream()
                .filter(field -> !WRITTEN.contains(field) && jobs.isStored(field))
                .sorted()
                .map(jobs::definition)
                .toList();
    }

    private static List<MappedAction.Rule> ownSkips(ActionType type, MappedQueue queue) {
        MappedTable jobs = queue.jobs();
        if (type.move() == Move.HURRY) {
            String heldBack = "(" + jobs.sql(Field.HELD_BY) + " IS NOT NULL OR "
                    + jobs.inStates(List.of(JobState.SCHEDULED)) + ")";
            return List.of(new MappedAction.Rule(heldBack, SkipReason.HELD_BACK.word(), ""));
        }
        // A job that the application cancelled as it ran is not revived while its worker may still be at it.
        Liveness.CancelledRun cancelled = queue.liveness().cancelledRun();
        if (cancelled == null || !type.revivesCancelledJobs()) {
            return List.of();
        }
        SkipReason reason = cancelled.lapses() ? SkipReason.LIVE_LEASE : SkipReason.MAY_STILL_RUN;
        return List.of(new MappedAction.Rule(cancelled.when(), reason.word(), ""));
    }

    public MappedAction action(ActionType type) {
        return actions.action(type.word());
    }

    /** Those of the jobs that must get no new outbox row. */
    public Set<String> unpublished(Transaction transaction, List<String> jobs) {
        OutboxRules outbox = actions.outbox();
        return outbox == null ? Set.of() : outbox.unpublished(transaction, jobs);
    }

    /** The UPDATE, DELETE or call that moves jobs. */
    public String jobs(Move move, MappedAction action) {
        MappedTable jobs = queue.jobs();
        String call = action.call();
        if (call != null) {
            return guarded("call", jobs, move).with("call", call).text();
        }
        if (move == Move.DELETE) {
            return guarded("delete", jobs, move).text();
        }
        return update(jobs, move, assignments(move, action));
    }

    /** What follows FROM in a query of the jobs that are still as previewed. */
    public String previewedJobs(Move move) {
        return guarded("unmoved", queue.jobs(), move).text();
    }

    /** All that an UPDATE of jobs sets, by column name. */
    public Map<String, String> assignments(Move move, MappedAction action) {
        MappedTable jobs = queue.jobs();
        Map<String, String> assignments = assignments(jobs, move);
        assignments.putAll(action.set());
        if (move == Move.RESTORE) {
            for (Relation.Column column : action.kept()) {
                String otherwise =
                        assignments.getOrDefault(column.name(), jobs.alias() + "." + Sql.identifier(column.name()));
                assignments.put(
                        column.name(),
                        "CASE WHEN jsonb_exists(seen.old_columns, " + Sql.literal(column.name()) + ") THEN "
                                + old(column) + " ELSE " + otherwise + " END");
            }
        }
        assignments.putAll(actions.touch());
        return assignments;
    }

    public static String pages(MappedTable pages, Move move) {
        return update(pages, move, assignments(pages, move));
    }

    public String reinsert(List<Relation.Column> columns) {
        return sql("reinsert")
                .with(Map.of(
                        "relation", queue.jobs().relation().sql(),
                        "columns", list(columns, ", ", column -> Sql.identifier(column.name())),
                        "values", list(columns, ",\n       ", WriteStatements::old)))
                .text();
    }

    public String notice(MappedAction.Notice notice) {
        return sql("notify")
                .with(Map.of(
                        "channel", notice.channel(),
                        "payload", notice.payload(),
                        "when", notice.when(),
                        "table", queue.jobs().from(),
                        "wanted", queue.jobs().keyIn(":keys")))
                .text();
    }

    public static String announce(MappedTable outbox) {
        return sql("announce")
                .with(Map.of(
                        "outbox", outbox.relation().sql(),
                        "job", outbox.column(Field.JOB),
                        "job_type", outbox.definition(Field.JOB).type(),
                        "created_at", outbox.column(Field.CREATED_AT),
                        "now", outbox.stored(Field.CREATED_AT, "now()")))
                .text();
    }

    private static String update(MappedTable table, Move move, Map<String, String> assignments) {
        String set =
                list(assignments.keySet(), ",\n    ", name -> Sql.identifier(name) + " = " + assignments.get(name));
        return guarded("move", table, move).with("assignments", set).text();
    }

    private static Sql guarded(String statement, MappedTable table, Move move) {
        Map<String, String> row = RowVersion.fragments(table);
        String isSeen = table.has(Field.JOB)
                ? table.sql(Field.JOB) + " = CAST(seen.job AS " + Objects.requireNonNull(row.get("job_type")) + ") AND "
                        + table.sql(Field.PAGE) + " = seen.page"
                : table.keyIs("seen.job");
        Sql rows = sql("previewed").with("more_arrays", "").with("more_names", "");
        if (move == Move.RESTORE || move.places()) {
            String arrays =
                    sql(move.places() ? "new-values" : "old-values").text().strip();
            rows = sql("previewed")
                    .with("more_arrays", ",\n" + arrays)
                    .with("more_names", move.places() ? NEW_NAMES : OLD_NAMES);
        }
        String previewed =
                ARRAY_PARAMETER.matcher(rows.text().strip()).replaceAll(array -> table.arrayForJoin(array.group()));
        return sql(statement)
                .with(row)
                .with("target", table.target())
                .with("alias", table.alias())
                .with(
                        "guard",
                        sql("guard").with(row).with("is_seen", isSeen).text().strip())
                .with("previewed", previewed)
                .with("placements", move.places() ? ", " + previewed + " WHERE " + isSeen : "");
    }

    /** What Weir sets by itself, by column name. */
    private static Map<String, String> assignments(MappedTable table, Move move) {
        Map<String, String> assignments = new LinkedHashMap<>();
        new EnumMap<>(move.assignments(table)).forEach((field, value) -> {
            if (table.isStored(field) && !value.isEmpty()) {
                assignments.put(table.definition(field).name(), table.stored(field, value));
            }
        });
        return assignments;
    }

    private static String old(Relation.Column column) {
        return "CAST(seen.old_columns ->> " + Sql.literal(column.name()) + " AS " + column.type() + ")";
    }

    private static <T> String list(Collection<T> items, String separator, Function<T, String> sql) {
        return items.stream().map(sql).collect(Collectors.joining(separator));
    }

    private static Sql sql(String name) {
        return Sql.load(WriteStatements.class, name);
    }
}
