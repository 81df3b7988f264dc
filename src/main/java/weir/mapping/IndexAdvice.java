package weir.mapping;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.connect.Sql;
import weir.connect.Transaction;

/** An index that a queue lacks, and the statements that build it while its workers carry on. Weir never runs them. */
public final class IndexAdvice {
    private static final String UNINDEXED =
            Sql.load(IndexAdvice.class, "unindexed").text();

    private final MappedTable table;
    private final @Nullable String definition;

    private IndexAdvice(MappedTable table, String pattern, Field... fields) {
        this.table = table;
        this.definition = Arrays.stream(fields).allMatch(table::isColumn) && !table.isView()
                ? pattern.formatted(Arrays.stream(fields).map(table::column).toArray())
                : null;
    }

    /** The one index that serves the workers' claim, Weir's counts and its lists. */
    public static IndexAdvice forStates(MappedTable jobs) {
        return !jobs.isColumn(Field.ENQUEUED_AT)
                ? new IndexAdvice(jobs, "(%s)", Field.STATE)
                : new IndexAdvice(jobs, "(%s, %s)", Field.STATE, Field.ENQUEUED_AT);
    }

    public static IndexAdvice forUnpublished(MappedTable outbox) {
        return new IndexAdvice(outbox, "(%s) WHERE %s IS NULL", Field.CREATED_AT, Field.PUBLISHED_AT);
    }

    /** For finding rows by a field's whole value; a file name, in any letter case. */
    public static IndexAdvice forSearch(MappedTable table, Field field) {
        return new IndexAdvice(table, field == Field.FILE_NAME ? "(lower(%s::text))" : "(%s)", field);
    }

    /** For finding rows by any part of a field's text. */
    public static IndexAdvice forPartOf(MappedTable table, Field field) {
        return new IndexAdvice(table, "USING gin (%s gin_trgm_ops)", field);
    }

    /**
     * Each is to be run by itself, outside a transaction. A partitioned table cannot be indexed concurrently, so each
     * partition that lacks the index gets it first, and the parent's index then only adopts theirs. There are
     * none where a field is computed.
     */
    public List<String> statements(Transaction transaction) {
        List<String> statements = new ArrayList<>();
        if (definition == null) {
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
        if (definition.startsWith("(lower(")) {
            // The planner has no statistics on an expression until then.
            statements.add("ANALYZE " + table.relation().sql() + ";");
        }
        return statements;
    }
}
