package weir.monitor.tracking;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import weir.mapping.resolve.MappedTable;
import weir.model.JobState;

/**
 * Jobs that are alike and were enqueued together: one row of any of the counting statements. Times are epoch seconds,
 * and NaN where the jobs have none or the statement does not read it.
 *
 * @param second where their bucket of enqueue time starts; {@link EnqueueSpan#BEGINNING} for long ago or undated
 * @param enqueued the earliest enqueue time
 * @param readyAt of queued jobs, the earliest ready time; infinite if it is still ahead
 * @param leaseExpires of running jobs, the earliest end of a lease; infinite if it is still ahead
 * @param lastFinished of finished jobs, the latest finish time
 * @param fingerprint changes when any of the rows is written; 0 if not read
 * @param newlyWritten how many of the rows were written since the earlier poll that the statement named; 0 if not read
 */
public record JobGroup(
        CountKey key,
        long second,
        long count,
        double enqueued,
        double readyAt,
        double leaseExpires,
        double lastFinished,
        long fingerprint,
        long newlyWritten) {
    /** A row of unfinished.sql. */
    static JobGroup readUnfinished(ResultSet row, MappedTable jobs) throws SQLException {
        return read(row, jobs, time(row, "due"), Double.NaN, row.getLong("fingerprint"), 0);
    }

    /** A row of finished.sql. */
    public static JobGroup readFinished(ResultSet row, MappedTable jobs) throws SQLException {
        return read(row, jobs, Double.NaN, time(row, "last_finished"), 0, row.getLong("newly_written"));
    }

    /** A row of sweep.sql. */
    public static JobGroup readSwept(ResultSet row, MappedTable jobs) throws SQLException {
        return read(row, jobs, time(row, "due"), Double.NaN, 0, row.getLong("newly_written"));
    }

    /** {@code due} is when the jobs can next be claimed: the ready time if queued, and the lease's end if running. */
    private static JobGroup read(
            ResultSet row, MappedTable jobs, double due, double lastFinished, long fingerprint, long newlyWritten)
            throws SQLException {
        String value = row.getString("value");
        JobState stored = jobs.stateOf(value);
        JobState state = stored == JobState.QUEUED && due == Double.POSITIVE_INFINITY ? JobState.SCHEDULED : stored;
        double second = time(row, "second");
        return new JobGroup(
                new CountKey(value == null ? null : value.intern(), state, row.getInt("attempt")),
                Double.isFinite(second) ? (long) second : EnqueueSpan.BEGINNING,
                row.getLong("count"),
                time(row, "enqueued"),
                stored == JobState.QUEUED ? due : Double.NaN,
                stored == JobState.RUNNING ? due : Double.NaN,
                lastFinished,
                fingerprint,
                newlyWritten);
    }

    static double time(ResultSet row, String column) throws SQLException {
        double time = row.getDouble(column);
        return row.wasNull() ? Double.NaN : time;
    }

    public static long jobs(Collection<JobGroup> groups) {
        return groups.stream().mapToLong(JobGroup::count).sum();
    }

    /** The finished jobs among them that were written since the poll that their statement named. */
    public static long newlyFinished(Collection<JobGroup> groups) {
        return groups.stream()
                .filter(group -> group.state().isFinished())
                .mapToLong(JobGroup::newlyWritten)
                .sum();
    }

    public JobState state() {
        return key.state();
    }

    public boolean leaseExpired() {
        return leaseExpires < Double.POSITIVE_INFINITY;
    }
}
