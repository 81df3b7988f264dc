package weir.monitor.tracking;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import weir.mapping.resolve.MappedTable;
import weir.model.JobState;

/**
 * Jobs that are alike and were enqueued together: one row of any of the counting statements.
 *
 * @param second where their bucket of enqueue time starts; {@link EnqueueSpan#BEGINNING} for long ago or undated
 * @param enqueued the earliest enqueue time among them, or NaN
 * @param timer the earliest lease expiry or ready time among them: infinite if still ahead, NaN if they have none.
 *     For settled jobs, their latest finish
 * @param mark what else the statement sums up: a fingerprint of the rows, or how many are newly written
 */
public record JobGroup(CountKey cell, long second, long count, double enqueued, double timer, long mark) {
    public static JobGroup read(ResultSet row, MappedTable jobs) throws SQLException {
        String value = row.getString("value");
        double timer = time(row, "timer");
        JobState named = jobs.stateOf(value);
        JobState state = named == JobState.QUEUED && timer == Double.POSITIVE_INFINITY ? JobState.SCHEDULED : named;
        double second = time(row, "second");
        return new JobGroup(
                new CountKey(value == null ? null : value.intern(), state, row.getInt("attempt")),
                Double.isFinite(second) ? (long) second : EnqueueSpan.BEGINNING,
                row.getLong("count"),
                time(row, "enqueued"),
                timer,
                row.getLong("mark"));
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
                .mapToLong(JobGroup::mark)
                .sum();
    }

    public JobState state() {
        return cell.state();
    }

    public boolean leaseExpired() {
        return state() == JobState.RUNNING && timer < Double.POSITIVE_INFINITY;
    }
}
