package weir.action.preview;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.action.rules.Move;
import weir.action.rules.PlannedChange;
import weir.action.rules.StatementParameters;
import weir.db.Transaction;
import weir.db.catalog.Relation;
import weir.mapping.action.MappedAction;
import weir.mapping.resolve.MappedTable;
import weir.scan.Condition;
import weir.sql.Sql;

/** Jobs as a plan would leave them, as a read-only query made from the assignments of the write itself. */
final class ForecastQuery {
    private static final Sql ROWS = Sql.load(ForecastQuery.class, "forecast");
    private static final String COLUMNS =
            Sql.load(ForecastQuery.class, "forecast-columns").text();
    private static final Pattern QUOTED_OR_QUESTION_MARK = Pattern.compile("'[^']*+'|\"[^\"]*+\"|\\?");

    private record Column(
            String name, String type, @Nullable String generated) {}

    private final ActionPlan plan;
    private final MappedTable jobs;
    private final boolean trusted;
    private final List<Column> columns;

    /** A mapping's assignments may call anything, so they are evaluated only if it is trusted. */
    ForecastQuery(Transaction transaction, ActionPlan plan, boolean trusted) {
        this.plan = plan;
        this.jobs = plan.queue().jobs();
        this.trusted = trusted;
        this.columns = transaction
                .query(COLUMNS)
                .bind("table", jobs.relation().sql())
                .map((row, _) -> new Column(row.getString("name"), row.getString("type"), row.getString("generated")))
                .list();
    }

    /** Whether the move writes any column that the SQL depends on. */
    boolean changes(Move move, String sql) {
        if (move == Move.DELETE || move == Move.REINSERT) {
            return move == Move.REINSERT;
        }
        MappedAction action = plan.action(move);
        Collection<String> written = action.call() == null
                ? plan.statements().assignments(move, action).keySet()
                : action.kept().stream().map(Relation.Column::name).toList();
        return usedBy(sql).stream().map(Column::name).anyMatch(written::contains);
    }

    /**
     * A query of those jobs, which all make one move, with the key as {@code weir_job} and the columns that the SQL needs.
     * Null if they cannot be foreseen, as when a function makes the change.
     */
    @Nullable
    Condition rows(List<PlannedChange> steps, String sql) {
        Move move = steps.getFirst().move();
        MappedAction action = plan.action(move);
        boolean inserts = move == Move.REINSERT;
        Map<String, String> assignments = inserts ? Map.of() : plan.statements().assignments(move, action);
        StringBuilder stored = new StringBuilder();
        StringBuilder generated = new StringBuilder();
        for (Column column : usedBy(sql)) {
            String name = Sql.identifier(column.name());
            boolean mapped = action.set().containsKey(column.name())
                    || plan.statements().actions().touch().containsKey(column.name());
            if (action.call() != null || (mapped && !trusted && !inserts)) {
                return null;
            }
            if (column.generated() != null) {
                generated.append(", CAST(" + fromCatalog(column.generated()) + " AS " + column.type() + ") AS " + name);
            } else {
                String value = inserts
                        ? "seen.old_columns ->> " + Sql.literal(column.name())
                        : assignments.getOrDefault(column.name(), jobs.alias() + "." + name);
                stored.append(", CAST(" + value + " AS " + column.type() + ") AS " + name);
            }
        }
        return new Condition(
                ROWS.with("stored", stored.toString())
                        .with("generated", generated.toString())
                        .with("tableoid", inserts ? jobs.relation().oid() + "::oid" : jobs.alias() + ".tableoid")
                        .with(
                                "source",
                                inserts
                                        ? "unnest(CAST(:jobs AS text[]), CAST(:old_columns AS jsonb[])) AS seen (job, old_columns)"
                                        : plan.statements().previewedJobs(move))
                        .text(),
                StatementParameters.values(
                        steps.stream().map(PlannedChange::row).toList(), StatementParameters.Earlier.of(jobs, steps)));
    }

    /** An expression as the server prints it, made fit to send: the driver takes a bare "?" for a parameter. */
    static String fromCatalog(String sql) {
        return QUOTED_OR_QUESTION_MARK
                .matcher(sql)
                .replaceAll(token -> token.group().equals("?") ? "??" : "$0");
    }

    static boolean mentions(String sql, String column) {
        return Pattern.compile("(?<!\\w)" + Pattern.quote(column.replace("\"", "\"\"")) + "(?!\\w)")
                .matcher(sql)
                .find();
    }

    private List<Column> usedBy(String sql) {
        String withSources = columns.stream()
                .filter(column -> column.generated() != null && mentions(sql, column.name()))
                .map(Column::generated)
                .collect(Collectors.joining(" ", sql + " ", ""));
        return columns.stream()
                .filter(column -> mentions(withSources, column.name()))
                .toList();
    }
}
