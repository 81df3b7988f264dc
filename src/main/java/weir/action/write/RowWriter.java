package weir.action.write;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;
import weir.action.rules.ActionType;
import weir.action.rules.Move;
import weir.action.rules.PlannedChange;
import weir.action.rules.RowVersion;
import weir.action.rules.StatementParameters;
import weir.action.rules.StatementParameters.Earlier;
import weir.action.rules.WriteStatements;
import weir.db.Transaction;
import weir.db.catalog.Relation;
import weir.mapping.action.MappedAction;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.model.UsageException;
import weir.scan.Condition;
import weir.sql.Sql;

/** Runs the statements that change a queue's tables. What to change, locking and the journal are decided elsewhere. */
record RowWriter(Transaction transaction, WriteStatements statements) {
    private static final Sql ROWS = Sql.load(RowWriter.class, "rows");
    private static final Sql CELLS = Sql.load(RowWriter.class, "cells");

    /**
     * Moves those jobs that are still as given, and returns them as they have become.
     *
     * @param changes the plans for those rows, in the same order; none if the move needs no values from them
     */
    List<RowVersion> moveJobs(Move move, MappedAction action, List<RowVersion> rows, List<PlannedChange> changes) {
        Map<String, Object> values =
                StatementParameters.values(statements.queue().jobs(), rows, changes);
        if (move == Move.REINSERT) {
            Set<String> journalled =
                    PlannedChange.undone(changes).getFirst().columns().keySet();
            List<Relation.Column> columns = statements.action(ActionType.CANCEL).kept().stream()
                    .filter(column -> journalled.contains(column.name()))
                    .toList();
            transaction.update(statements.reinsert(columns)).bindMap(values).execute();
            return List.copyOf(now(rows).values());
        }
        Query query = transaction.query(statements.jobs(move, action)).bindMap(values);
        if (action.call() == null) {
            return move == Move.DELETE
                    ? query.mapTo(String.class).map(RowVersion::absent).list()
                    : query.map((row, _) -> RowVersion.read(row)).list();
        }
        query.mapTo(Long.class).one();
        // A function may return anything, and some skip a job without saying so. The rows show what it changed.
        Map<String, RowVersion> now = now(rows);
        return rows.stream()
                .filter(row -> !row.equals(now.get(row.job())))
                .map(row -> now.getOrDefault(row.job(), RowVersion.absent(row.job())))
                .toList();
    }

    List<RowVersion> movePages(MappedTable pages, Move move, List<RowVersion> rows, List<Earlier> earlier) {
        return transaction
                .query(WriteStatements.pages(pages, move))
                .bindMap(StatementParameters.values(rows, earlier))
                .map((row, _) -> RowVersion.read(row))
                .list();
    }

    void sendNotice(MappedAction action, List<String> jobs) {
        MappedAction.Notice notice = action.notice();
        if (notice != null && !jobs.isEmpty()) {
            transaction
                    .query(statements.notice(notice))
                    .bindArray("keys", String.class, jobs)
                    .mapTo(Long.class)
                    .one();
        }
    }

    /** Adds an unpublished outbox row for each job, and returns how many the table took. */
    int announce(MappedTable outbox, List<String> jobs) {
        return transaction
                .update(WriteStatements.announce(outbox))
                .bindArray("keys", String.class, jobs)
                .execute();
    }

    /** Every row that the jobs of those rows have in that table by now. */
    List<RowVersion> read(MappedTable table, List<RowVersion> rows) {
        String wanted = table.has(Field.JOB)
                ? table.sql(Field.JOB) + " = ANY (CAST(:keys AS "
                        + table.definition(Field.JOB).type() + "[]))"
                : table.keyIn(":keys");
        List<String> jobs = rows.stream().map(RowVersion::job).distinct().toList();
        return transaction
                .query(ROWS.with(RowVersion.fragments(table)).with("wanted", wanted))
                .bindArray("keys", String.class, jobs)
                .map((row, _) -> RowVersion.read(row))
                .list();
    }

    /** By key, those columns of the jobs as the server's own text, so that they can go back exactly as they came. */
    Map<String, @Nullable String[]> cells(List<String> keys, List<Relation.Column> columns) {
        if (columns.isEmpty()) {
            return Map.of();
        }
        MappedQueue queue = statements.queue();
        String texts = columns.stream()
                .map(column -> queue.jobs().alias() + "." + Sql.identifier(column.name()) + "::text")
                .collect(Collectors.joining(", "));
        return transaction
                .query(CELLS.with(RowVersion.fragments(queue.jobs()))
                        .with("cells", texts)
                        .with("wanted", Condition.keys(queue, keys)))
                .reduceResultSet(new HashMap<>(), (cells, row, _) -> {
                    String job = row.getString("job");
                    if (cells.put(job, (String[]) row.getArray("cells").getArray()) != null) {
                        throw new UsageException("Several rows of " + queue.name() + " have the key " + job
                                + ". Give the mapping a key that is unique.");
                    }
                    return cells;
                });
    }

    /** Runs now what would otherwise run at the commit, after the journal has the rows' versions. */
    void runDeferredTriggers() {
        transaction.update("SET CONSTRAINTS ALL IMMEDIATE").execute();
    }

    private Map<String, RowVersion> now(List<RowVersion> rows) {
        return read(statements.queue().jobs(), rows).stream()
                .collect(Collectors.toMap(RowVersion::job, Function.identity()));
    }
}
