package weir.mapping.detect;

import java.util.List;
import java.util.Map;
import java.util.Set;
import weir.db.Database;
import weir.mapping.resolve.MappedTable;
import weir.model.Doubt;
import weir.model.Field;
import weir.model.Format;
import weir.model.JobState;
import weir.sql.Sql;

/** Notices that a table's times are in another zone than its mapping says, by holding its newest job against the clock. */
final class ZoneCheck {
    private static final Sql NEWEST = Sql.load(ZoneCheck.class, "newest-job");

    /** More than clocks drift or most transactions last, and less than any zone is from UTC. */
    private static final double MAX_GAP_SECONDS = 45 * 60;

    private long highestKey;
    private double lastCheck = Double.NaN;
    private List<Doubt> doubts = List.of();

    /** With no rows, the key is 0 and the enqueue time is now. */
    private record Newest(long key, double enqueued, double now) {}

    List<Doubt> check(Database database, MappedTable jobs) {
        if (!jobs.isWholeTable()
                || !jobs.isStored(Field.ENQUEUED_AT)
                || !jobs.definition(Field.ENQUEUED_AT).type().equals("timestamp without time zone")
                || !jobs.definition(Field.KEY).type().matches("integer|bigint")) {
            return List.of();
        }
        Newest newest = database.read(transaction -> transaction
                .query(NEWEST.with(Map.of(
                        "jobs", jobs.from(), "key", jobs.sql(Field.KEY), "enqueued_at", jobs.sql(Field.ENQUEUED_AT))))
                .map((row, _) -> new Newest(row.getLong("key"), row.getDouble("enqueued"), row.getDouble("now")))
                .one());
        // An old job proves nothing, unless it has come since the last check.
        boolean isNew = newest.key() > highestKey && !Double.isNaN(lastCheck);
        if (newest.enqueued() > newest.now() + MAX_GAP_SECONDS) {
            doubts = doubt(jobs, Format.duration(newest.enqueued() - newest.now()) + " from now");
        } else if (isNew) {
            doubts = newest.enqueued() < lastCheck - MAX_GAP_SECONDS
                    ? doubt(jobs, "about " + Format.duration(lastCheck - newest.enqueued()) + " before it arrived")
                    : List.of();
        }
        highestKey = Math.max(highestKey, newest.key());
        lastCheck = newest.now();
        return doubts;
    }

    /** A doubt keeps its first wording, so that the queue does not change at each check. */
    private List<Doubt> doubt(MappedTable jobs, String when) {
        return doubts.isEmpty()
                ? List.of(Doubt.ofCounts(
                        "Read as " + jobs.timeZone() + ", the newest job was enqueued " + when
                                + ". The application writes its times in another zone.",
                        "--zone ZONE",
                        Map.of(),
                        jobs.definition(Field.ENQUEUED_AT).name(),
                        null,
                        Set.of(JobState.SCHEDULED, JobState.QUEUED, JobState.RUNNING)))
                : doubts;
    }
}
