package weir.monitor.tracking;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.SequencedMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.model.JobState;

/**
 * The jobs that Weir follows: all but the done ones, as far as memory allows. Failed and cancelled jobs are among them
 * because someone may retry them. Past the bound those go first, and then the waiting jobs that are due last.
 */
public final class TrackedJobs {
    /** Jobs that were seen lately and are not followed are remembered for a while, to know them when they are written again. */
    private static final int MAX_REMEMBERED = 20_000;

    private static final double RETRY_FOLLOWING_ALL_SECONDS = 600;

    private final MappedTable table;
    private final int maxJobs;
    private final boolean statesDrift;
    private final Map<String, TrackedJob> active = new LinkedHashMap<>();
    private final Map<String, TrackedJob> resting = new LinkedHashMap<>();
    private final Map<String, TrackedJob> backingOffOrHeld = new HashMap<>();
    private final NavigableSet<TrackedJob> scheduled = new TreeSet<>(
            Comparator.comparingDouble((TrackedJob job) -> job.row().ready()).thenComparing(TrackedJob::key));
    private final SequencedMap<String, TrackedJob> remembered = new LinkedHashMap<>();
    private final Map<String, TrackedJob> byLineage = new HashMap<>();
    private final Map<CountKey, Long> counts = new HashMap<>();
    private int ended;
    private boolean followsEnded = true;
    /** Waiting jobs that are due from this second on are not followed. */
    private double horizon = Double.POSITIVE_INFINITY;

    private double horizonSetAt;

    public TrackedJobs(MappedTable table, int maxJobs) {
        this.table = table;
        this.maxJobs = maxJobs;
        this.statesDrift = table.drifts(Field.STATE);
    }

    /** The job if it is followed. */
    public @Nullable TrackedJob get(String key) {
        TrackedJob job = active.get(key);
        return job != null ? job : resting.get(key);
    }

    /** The newest followed job of that lineage. */
    public @Nullable TrackedJob ofLineage(String lineage) {
        return byLineage.get(lineage);
    }

    /** The job if it is not followed, but was seen lately. */
    public @Nullable TrackedJob remembered(String key) {
        return remembered.get(key);
    }

    /** Takes a job's place, and tells whether it is followed. If not, its row is the caller's to count. */
    public boolean put(TrackedJob job) {
        remove(job.key());
        if (!follows(job.row())) {
            remembered.put(job.key(), job);
            if (remembered.size() > MAX_REMEMBERED) {
                remembered.pollFirstEntry();
            }
            return false;
        }
        // A job that is held or whose state looks beyond its row can be set free with no write to count.
        boolean drifts = job.isUnderWay()
                && (statesDrift || (job.isHeld() && (job.row().heldBy() != null || !table.isStored(Field.READY_AT))));
        (job.isActive() || drifts ? active : resting).put(job.key(), job);
        if (job.state() == JobState.SCHEDULED && !job.isHeld()) {
            scheduled.add(job);
        }
        if (job.isBackingOff() || job.isHeld()) {
            backingOffOrHeld.put(job.key(), job);
        }
        if (job.row().lineage() != null) {
            // A row that another has taken over from is still written to, as when it finishes.
            byLineage.merge(
                    job.row().lineage(),
                    job,
                    (had, other) -> had.row().enqueued() > other.row().enqueued() ? had : other);
        }
        count(job, 1);
        return true;
    }

    public void remove(String key) {
        remembered.remove(key);
        TrackedJob job = active.containsKey(key) ? active.remove(key) : resting.remove(key);
        if (job != null) {
            scheduled.remove(job);
            backingOffOrHeld.remove(key);
            byLineage.remove(job.row().lineage(), job);
            count(job, -1);
        }
    }

    private void count(TrackedJob job, long change) {
        counts.merge(job.counted(), change, (had, more) -> had + more == 0 ? null : had + more);
        ended += job.isUnderWay() ? 0 : (int) change;
    }

    /** Those that can change at any moment, which each poll checks. */
    public Collection<TrackedJob> active() {
        return active.values();
    }

    /** Those that change only when someone steps in, or when they fall due. */
    public Collection<TrackedJob> resting() {
        return resting.values();
    }

    public Collection<TrackedJob> backingOffOrHeld() {
        return backingOffOrHeld.values();
    }

    public int size() {
        return active.size() + resting.size();
    }

    /** The scheduled jobs whose time has come. */
    public List<TrackedJob> fallenDue(double now) {
        return scheduled.stream().takeWhile(job -> job.row().ready() <= now).toList();
    }

    public Map<CountKey, Long> counts() {
        return counts;
    }

    /** Infinite while all waiting jobs are followed. */
    public double horizon() {
        return horizon;
    }

    /** Whether rows like this are followed, and have been since the watch began. */
    public boolean hasAlwaysFollowed(JobVersion row) {
        return follows(row) && horizonSetAt == 0;
    }

    /** The same test as {@link #followed}. */
    private boolean follows(JobVersion row) {
        return switch (row.state()) {
            case DONE -> false;
            case RUNNING -> true;
            case QUEUED, SCHEDULED -> horizon == Double.POSITIVE_INFINITY || row.due() < horizon;
            case PARTIAL, FAILED, CANCELLED, OTHER -> followsEnded;
        };
    }

    /** SQL that is true of the rows to follow. */
    public String followed() {
        String waiting = table.inStates(List.of(JobState.QUEUED, JobState.SCHEDULED));
        String wanted = followsEnded
                ? "(" + table.inStates(List.of(JobState.DONE)) + ") IS NOT TRUE"
                : "(" + waiting + " OR " + table.inStates(List.of(JobState.RUNNING)) + ")";
        String soonEnough = horizon == Double.POSITIVE_INFINITY
                ? ""
                : " AND (NOT " + waiting + " OR greatest(" + table.sql(Field.READY_AT) + ", "
                        + table.sql(Field.ENQUEUED_AT) + ") < to_timestamp(" + (long) horizon + "))";
        return wanted + soonEnough + " AND " + table.sql(Field.KEY) + " IS NOT NULL";
    }

    /** Stops following jobs until the rest are within the bound, and returns them for the caller to count. */
    public List<TrackedJob> shed(double now) {
        if (size() <= maxJobs && ended <= maxJobs / 4) {
            return List.of();
        }
        List<TrackedJob> all = new ArrayList<>(active.values());
        all.addAll(resting.values());
        followsEnded = false;
        double[] due = all.stream()
                .filter(job -> job.isUnderWay() && job.row().state() != JobState.RUNNING)
                .mapToDouble(job -> job.row().due())
                .sorted()
                .toArray();
        if (due.length > maxJobs * 0.9) {
            double first = due[maxJobs / 2];
            horizon = Math.floor(Double.isFinite(first) ? first : now + 100 * 365.0 * 86_400);
            horizonSetAt = now;
        }
        all.removeIf(job -> follows(job.row()));
        all.forEach(job -> remove(job.key()));
        return all;
    }

    /** Follows all waiting jobs again if there is room by now. True if so: the others must then be looked for. */
    public boolean makesRoom(long waitingUnfollowed, double now) {
        boolean room = horizon != Double.POSITIVE_INFINITY
                && size() < maxJobs / 3
                && (waitingUnfollowed < maxJobs / 3 || Math.abs(now - horizonSetAt) > RETRY_FOLLOWING_ALL_SECONDS);
        horizon = room ? Double.POSITIVE_INFINITY : horizon;
        return room;
    }
}
