package weir.action.preview;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.action.rules.Move;
import weir.action.rules.PlannedChange;
import weir.action.rules.RowVersion;
import weir.action.rules.StatementParameters;
import weir.db.catalog.Relation;
import weir.db.catalog.Relation.Column;
import weir.mapping.action.MappedAction;
import weir.mapping.resolve.MappedTable;
import weir.scan.Condition;
import weir.sql.Sql;

/**
 * Builds a read-only query that returns jobs as a plan would leave them, from the assignments of the write itself.
 *
 * @param trusted a mapping's assignments may call anything, so they are evaluated only if it is
 */
record ForecastQuery(ActionPlan plan, boolean trusted, List<Column> columns) {
    private static final Sql ROWS = Sql.load(ForecastQuery.class, "forecast");
    private static final Pattern QUOTED_OR_QUESTION_MARK = Pattern.compile("'[^']*+'|\"[^\"]*+\"|\\?");

    /** Whether the move writes any column that the SQL depends on. */
    boolean changes(Move move, String sql) {
        if (move == Move.DELETE || move == Move.REINSERT) {
            return move == Move.REINSERT;
        }
        MappedAction action = plan.action(move);
        Collection<String> written = action.call() == null
                ? plan.statements().assignments(move, action).keySet()
                : action.kept().stream().map(Column::name).toList();
        return usedBy(sql).stream().map(Column::name).anyMatch(written::contains);
    }

    /**
     * A query of those jobs, which all make one move, with the key as {@code weir_job} and the columns that the SQL needs.
     * Null if they cannot be foreseen, as when a function makes the change.
     */
    @Nullable
    Condition rows(List<PlannedChange> changes, String sql) {
        MappedTable jobs = plan.queue().jobs();
        Move move = changes.getFirst().move();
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
            if (column.generated()) {
                generated.append(", CAST(" + fromCatalog(details(column).expression()) + " AS "
                        + details(column).declaredType() + ") AS " + name);
            } else {
                String value = inserts
                        ? "seen.old_columns ->> " + Sql.literal(column.name())
                        : assignments.getOrDefault(column.name(), jobs.alias() + "." + name);
                stored.append(", CAST(" + value + " AS " + details(column).declaredType() + ") AS " + name);
            }
        }
        String source = inserts
                ? "unnest(CAST(:jobs AS text[]), CAST(:old_columns AS jsonb[])) AS seen (job, old_columns)"
                : plan.statements().previewedJobs(move);
        Sql rows = ROWS.with("stored", stored.toString())
                .with("generated", generated.toString())
                .with("tableoid", inserts ? jobs.relation().oid() + "::oid" : jobs.alias() + ".tableoid")
                .with("source", source);
        List<RowVersion> seen = changes.stream().map(PlannedChange::row).toList();
        return new Condition(rows.text(), StatementParameters.values(jobs, seen, changes));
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
                .filter(column -> column.generated() && mentions(sql, column.name()))
                .map(column -> details(column).expression())
                .collect(Collectors.joining(" ", sql + " ", ""));
        return columns.stream()
                .filter(column -> mentions(withSources, column.name()))
                .toList();
    }

    private static Relation.Details details(Column column) {
        return Objects.requireNonNull(column.details());
    }
}
