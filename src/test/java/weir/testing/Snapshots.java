package weir.testing;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import weir.model.Backlog;
import weir.model.Breakdown;
import weir.model.Count;
import weir.model.Finding;
import weir.model.Flow;
import weir.model.JobState;
import weir.model.Moves;
import weir.model.Place;
import weir.model.Rates;
import weir.model.Reading;
import weir.model.ServerStatus;
import weir.model.Snapshot;
import weir.model.StuckBy;
import weir.model.TenantBacklogs;
import weir.model.Timeline;
import weir.model.Verdict;
import weir.model.WaitingGroup;

/** Makes the snapshots of a queue whose numbers a test sets, for hours of watching in no time. */
public final class Snapshots {
    public static final Instant START = Instant.parse("2027-01-04T09:00:00Z");

    private static final Rates STEADY = new Rates(Moves.of(10, 10, 0), 10, true);

    public long arrived;
    public long completed;
    public long failed;
    public Moves otherMoves = Moves.NONE;
    public long backlog;
    public long expired;
    public double oldestWait;
    public Double drainSeconds;
    public String problem;
    public Verdict verdict = Verdict.KEEPING_UP;
    public List<Finding> findings = List.of();

    public Snapshot at(double second) {
        Instant now = START.plusMillis(Math.round(second * 1000));
        Count size = new Count(backlog, true, now);
        List<WaitingGroup> waiting = List.of(new WaitingGroup(now.toEpochMilli() / 1000.0 - oldestWait, backlog));
        Reading reading = new Reading(
                now,
                new ServerStatus(18, false, null),
                List.of(JobState.QUEUED),
                Map.of(JobState.QUEUED, size),
                Map.of(),
                Map.of(),
                new Backlog(
                        size,
                        expired,
                        WaitingGroup.ages(waiting, now.toEpochMilli() / 1000.0),
                        false,
                        oldestWait,
                        waiting,
                        StuckBy.LEASE),
                false,
                null,
                new TenantBacklogs(List.of(new TenantBacklogs.Share("acme", backlog)), 0, 0, now),
                whole(backlog, oldestWait, 0, expired),
                new Flow(Moves.of(arrived, completed - failed, failed).plus(otherMoves), true, STEADY, STEADY),
                1,
                null,
                null,
                List.of(),
                List.of());
        return new Snapshot(
                now,
                reading,
                problem,
                problem == null ? verdict : Verdict.NO_DATA,
                now,
                drainSeconds,
                0,
                Timeline.EMPTY,
                findings);
    }

    /** The breakdown of a table with no named queues, kinds, tenants or workers. */
    public static Breakdown whole(long backlog, double oldestWait, long atWork, long expired) {
        return new Breakdown(
                new Place(
                        null,
                        backlog,
                        oldestWait,
                        0,
                        0,
                        atWork,
                        expired,
                        0,
                        Map.of(),
                        Moves.NONE,
                        null,
                        null,
                        null,
                        null,
                        null),
                Map.of(),
                List.of(),
                0,
                List.of(),
                Map.of(),
                Map.of("", Map.of(JobState.QUEUED, backlog)));
    }
}
