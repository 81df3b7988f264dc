package weir.monitor;

import java.util.List;
import weir.db.Transaction;
import weir.mapping.resolve.MappedQueue;
import weir.model.EpochSeconds;
import weir.model.JobState;
import weir.model.TenantBacklogs;
import weir.sql.Sql;

/** Reads which tenants have the most jobs in the backlog. */
final class TenantBacklogReader {
    private static final int MAX_SHOWN = 12;

    private TenantBacklogReader() {}

    static TenantBacklogs read(Transaction transaction, MappedQueue queue, double now) {
        record Row(TenantBacklogs.Share share, long tenants, long total) {}
        String sql = Sql.load(TenantBacklogReader.class, "tenants")
                .with(queue.fragments())
                .with("claimable_states", queue.jobs().inStates(List.of(JobState.QUEUED, JobState.RUNNING)))
                .with("in_backlog", queue.inBacklog())
                .text();
        List<Row> rows = transaction
                .query(sql)
                .bind("most", MAX_SHOWN)
                .map((row, _) -> new Row(
                        new TenantBacklogs.Share(row.getString("tenant"), row.getLong("backlog")),
                        row.getLong("tenants"),
                        row.getLong("total")))
                .list();
        List<TenantBacklogs.Share> top = rows.stream().map(Row::share).toList();
        return rows.isEmpty()
                ? new TenantBacklogs(top, 0, 0, EpochSeconds.instant(now))
                : new TenantBacklogs(
                        top,
                        rows.getFirst().tenants() - top.size(),
                        rows.getFirst().total()
                                - top.stream()
                                        .mapToLong(TenantBacklogs.Share::backlog)
                                        .sum(),
                        EpochSeconds.instant(now));
    }
}
