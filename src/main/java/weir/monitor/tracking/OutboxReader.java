package weir.monitor.tracking;

import java.util.List;
import weir.db.Transaction;
import weir.mapping.resolve.MappedTable;
import weir.model.Count;
import weir.model.EpochSeconds;
import weir.model.Field;
import weir.model.OutboxBacklog;
import weir.model.WaitingGroup;
import weir.sql.Sql;

/** Reads the outbox rows that the dispatcher has yet to publish: how many, and how old. */
public final class OutboxReader {
    private OutboxReader() {}

    public static OutboxBacklog read(Transaction transaction, MappedTable jobs, MappedTable outbox, double now) {
        String ofTheseJobs = jobs.isFiltered()
                ? "EXISTS (SELECT FROM " + jobs.from() + " WHERE " + jobs.keyIs(outbox.sql(Field.JOB) + "::text") + ")"
                : "true";
        List<WaitingGroup> rows = transaction
                .query(statement("outbox", outbox)
                        .with("of_these_jobs", ofTheseJobs)
                        .text())
                .map((row, _) -> {
                    double since = JobQueries.time(row, 1);
                    return new WaitingGroup(Double.isFinite(since) ? since : now, row.getLong("count"));
                })
                .list();
        return new OutboxBacklog(
                new Count(rows.stream().mapToLong(WaitingGroup::count).sum(), true, EpochSeconds.instant(now)),
                WaitingGroup.ages(rows, now));
    }

    public static Sql statement(String name, MappedTable outbox) {
        return Sql.load(OutboxReader.class, name)
                .with("outbox", outbox.from())
                .with("key", outbox.sql(Field.KEY))
                .with("created_at", outbox.sql(Field.CREATED_AT))
                .with("published_at", outbox.sql(Field.PUBLISHED_AT));
    }
}
