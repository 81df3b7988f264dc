package weir.mapping.index;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.sql.Sql;

/**
 * An index that a queue lacks, and the statements that build it while its workers carry on. Weir never runs them.
 *
 * @param expression the SQL that is indexed, where that is more than columns
 */
public record IndexAdvice(
        MappedTable table,
        @Nullable String definition,
        @Nullable String expression) {
    private static final Sql UNINDEXED = Sql.load(IndexAdvice.class, "unindexed");

    /** The types that a search compares as they are, or whose index also serves a comparison as text. */
    private static final String PLAIN_TYPES = "uuid|smallint|integer|bigint|text|character varying";

    private static IndexAdvice onColumns(MappedTable table, String pattern, Field... fields) {
        if (!Arrays.stream(fields).allMatch(table::isColumn)) {
            return new IndexAdvice(table, null, null);
        }
        Object[] columns = Arrays.stream(fields).map(table::column).toArray();
        return new IndexAdvice(table, pattern.formatted(columns), null);
    }

    private static IndexAdvice onExpression(MappedTable table, String pattern, String sql) {
        return new IndexAdvice(table, pattern.formatted(withoutAlias(table, sql)), sql);
    }

    /** As CREATE INDEX wants it, and with the question marks that the driver had doubled. */
    private static String withoutAlias(MappedTable table, String sql) {
        return sql.replaceAll(
                "('[^']*'|\"[^\"]*\")|(\\?)\\?|(?<= ) |(?i)(?<![\\w.])" + table.alias() + " ?\\. ?", "$1$2");
    }

    /** The one index that serves the workers' claim, Weir's lists and its reconstruction of history. */
    public static IndexAdvice forStates(MappedTable jobs) {
        return !jobs.isColumn(Field.ENQUEUED_AT)
                ? onColumns(jobs, "(%s)", Field.STATE)
                : onColumns(jobs, "(%s, %s)", Field.STATE, Field.ENQUEUED_AT);
    }

    /** For reading jobs in the order of one of their times. */
    public static IndexAdvice forOrder(MappedTable jobs, Field time) {
        return onColumns(jobs, "(%s)", time);
    }

    public static IndexAdvice forUnpublished(MappedTable outbox) {
        return onColumns(outbox, "(%s) WHERE %s IS NULL", Field.CREATED_AT, Field.PUBLISHED_AT);
    }

    /** For finding rows by a field's whole value; a file name, in any letter case. */
    public static IndexAdvice forSearch(MappedTable table, Field field) {
        if (field == Field.KEY && table.keyParts().size() > 1) {
            return new IndexAdvice(
                    table,
                    table.storedKeyParts().stream()
                            .map(part -> Sql.identifier(part.name()))
                            .collect(Collectors.joining(", ", "(", ")")),
                    null);
        }
        if (field == Field.FILE_NAME) {
            return onExpression(table, "(%s)", "lower(" + table.sql(field) + "::text)");
        }
        if (table.has(field) && !table.definition(field).type().matches(PLAIN_TYPES)) {
            return onExpression(table, "((%s))", table.sql(field) + "::text");
        }
        return table.isColumn(field) ? onColumns(table, "(%s)", field) : onExpression(table, "(%s)", table.sql(field));
    }

    /** For finding rows by any part of a field's text. */
    public static IndexAdvice forPartOf(MappedTable table, Field field) {
        return table.isColumn(field)
                ? onColumns(table, "USING gin (%s gin_trgm_ops)", field)
                : onExpression(table, "USING gin ((%s) gin_trgm_ops)", table.sql(field) + "::text");
    }

    /**
     * Only immutable SQL with no subquery can be indexed. For just such SQL the planner reduces "x IS NULL AND x IS NOT
     * NULL" to false, so a plan answers this without building anything.
     */
    private boolean isIndexable(Transaction transaction, String sql) {
        if (table.isView() || !table.source().columnNames().containsAll(table.columnsIn(sql))) {
            return false;
        }
        String query = "SELECT FROM " + table.unfiltered() + " WHERE " + sql + " IS NULL AND " + sql + " IS NOT NULL";
        return QueryPlans.of(transaction, "constraint_exclusion", "on", query, Map.of())
                .path("One-Time Filter")
                .asString("")
                .equals("false");
    }

    /**
     * Each is to be run by itself, outside a transaction. A partitioned table cannot be indexed concurrently, so each
     * partition that lacks the index gets it first, and the parent's index then only attaches those. There are
     * none where PostgreSQL cannot index the field.
     */
    public List<String> statements(Transaction transaction) {
        List<String> statements = new ArrayList<>();
        if (definition == null
                || table.relation().view()
                || (expression != null && !isIndexable(transaction, expression))) {
            return statements;
        }
        if (definition.startsWith("USING gin")) {
            statements.add("CREATE EXTENSION IF NOT EXISTS pg_trgm;");
        }
        transaction
                .query(UNINDEXED)
                .bind("table", table.relation().oid())
                .bind("definition", definition)
                .map((row, _) -> "CREATE INDEX " + (row.getBoolean("partitioned") ? "" : "CONCURRENTLY ") + "ON "
                        + row.getString("name") + " " + definition + ";")
                .forEach(statements::add);
        if (expression != null) {
            // The planner has no statistics on an expression until then.
            statements.add("ANALYZE " + table.relation().sql() + ";");
        }
        return statements;
    }
}
