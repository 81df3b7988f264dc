package weir.monitor;

import java.util.List;
import weir.connect.Sql;
import weir.connect.Transaction;
import weir.mapping.MappedQueue;
import weir.queue.Epoch;
import weir.queue.JobState;
import weir.queue.Tenants;

/** Reads whose jobs make up the backlog. */
final class TenantWatch {
    private static final int MOST_SHOWN = 12;

    private TenantWatch() {}

    static Tenants read(Transaction transaction, MappedQueue queue, double now) {
        record Row(Tenants.Share share, long tenants, long total) {}
        String sql = Sql.load(TenantWatch.class, "tenants")
                .with(queue.fragments())
                .with("claimable_states", queue.jobs().inStates(List.of(JobState.QUEUED, JobState.RUNNING)))
                .with("in_backlog", queue.inBacklog())
                .text();
        List<Row> rows = transaction
                .query(sql)
                .bind("most", MOST_SHOWN)
                .map((row, _) -> new Row(
                        new Tenants.Share(row.getString("tenant"), row.getLong("backlog")),
                        row.getLong("tenants"),
                        row.getLong("total")))
                .list();
        List<Tenants.Share> top = rows.stream().map(Row::share).toList();
        return rows.isEmpty()
                ? new Tenants(top, 0, 0, Epoch.instant(now))
                : new Tenants(
                        top,
                        rows.getFirst().tenants() - top.size(),
                        rows.getFirst().total()
                                - top.stream().mapToLong(Tenants.Share::backlog).sum(),
                        Epoch.instant(now));
    }
}
