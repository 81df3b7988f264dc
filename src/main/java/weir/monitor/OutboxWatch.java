package weir.monitor;

import java.util.List;
import weir.connect.Sql;
import weir.connect.Transaction;
import weir.mapping.Field;
import weir.mapping.MappedTable;
import weir.queue.Count;
import weir.queue.Epoch;
import weir.queue.Unpublished;
import weir.queue.Waiting;

/** Reads what the dispatcher has yet to publish. */
final class OutboxWatch {
    private OutboxWatch() {}

    static Unpublished read(Transaction transaction, MappedTable jobs, MappedTable outbox, double now) {
        String ofTheseJobs = jobs.isFiltered()
                ? "EXISTS (SELECT FROM " + jobs.from() + " WHERE " + jobs.keyIs(outbox.sql(Field.JOB) + "::text") + ")"
                : "true";
        List<Waiting> rows = transaction
                .query(statement("outbox", outbox)
                        .with("of_these_jobs", ofTheseJobs)
                        .text())
                .map((row, _) -> {
                    double since = JobGroup.time(row, "since");
                    return new Waiting(Double.isFinite(since) ? since : now, row.getLong("count"));
                })
                .list();
        return new Unpublished(
                new Count(rows.stream().mapToLong(Waiting::count).sum(), true, Epoch.instant(now)),
                Waiting.ages(rows, now));
    }

    static Sql statement(String name, MappedTable outbox) {
        return Sql.load(OutboxWatch.class, name)
                .with("outbox", outbox.from())
                .with("key", outbox.sql(Field.KEY))
                .with("created_at", outbox.sql(Field.CREATED_AT))
                .with("published_at", outbox.sql(Field.PUBLISHED_AT));
    }
}
