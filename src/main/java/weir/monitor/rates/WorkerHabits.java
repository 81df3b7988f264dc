package weir.monitor.rates;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weir.model.Capabilities;
import weir.model.JobState;
import weir.monitor.tracking.TrackedJob;

/** What a table's workers have been seen to do, which no mapping needs to say. */
public final class WorkerHabits {
    private static final double LATELY_SECONDS = 20;
    private static final double RECENT_SECONDS = 300;
    private static final int POLLS_OF_A_HABIT = 5;
    private static final int MAX_WORKERS = 10_000;

    private final Capabilities table;
    private final Set<@Nullable String> keepDoneRows = new HashSet<>();
    private final Set<@Nullable String> deleteDoneRows = new HashSet<>();
    private final SequencedMap<@Nullable String, Double> heartbeats = new LinkedHashMap<>();
    private boolean writesClaims;
    private boolean countsOnlyFailures;
    private boolean leavesTraces;
    private boolean deletesRunningJobs;
    private int pollsWithHeartbeats;
    private double lastHeartbeat;
    private double lastSign = Double.NEGATIVE_INFINITY;

    public WorkerHabits(Capabilities table) {
        this.table = table;
    }

    /** Takes each row that is read, before its moves are. One from before the watch is not {@code fresh}. */
    public void saw(TrackedJob job, boolean fresh, boolean wasUnfinished, double now) {
        if (job.row().state() == JobState.RUNNING) {
            writesClaims |= !job.isExpired(now);
            countsOnlyFailures |= table.countsAttempts() && job.row().attempt() == 0;
        }
        if (fresh && (job.state() == JobState.RUNNING || job.row().locker() != 0)) {
            sawWorker(now);
        }
        double lastSeen = Double.isNaN(job.row().finished())
                ? job.row().enqueued()
                : job.row().finished();
        if (job.state() == JobState.DONE && (wasUnfinished || lastSeen > now - RECENT_SECONDS)) {
            keepDoneRows.add(job.queue());
            deleteDoneRows.remove(job.queue());
        }
    }

    /** A claim, a lock or an update: the sign of a worker, where its jobs leave nothing else. */
    public void sawWorker(double now) {
        lastSign = now;
    }

    void sawTraces() {
        leavesTraces = true;
    }

    /** A running job was written and did not move. */
    public void sawHeartbeat(@Nullable String worker, double now) {
        heartbeats.putLast(worker, now);
        if (heartbeats.size() > MAX_WORKERS) {
            heartbeats.pollFirstEntry();
        }
        pollsWithHeartbeats += now == lastHeartbeat ? 0 : 1;
        lastHeartbeat = now;
    }

    /** Minus infinity if none has been seen. */
    double lastHeartbeatOf(String worker) {
        return heartbeats.getOrDefault(worker, Double.NEGATIVE_INFINITY);
    }

    public boolean sendHeartbeats() {
        return pollsWithHeartbeats >= POLLS_OF_A_HABIT;
    }

    /** That of a job that was not seen running is a guess, which a done row of its queue refutes. */
    void sawDeleteOnSuccess(@Nullable String queue, boolean wasRunning) {
        deletesRunningJobs |= wasRunning;
        deleteDoneRows.add(queue);
        keepDoneRows.remove(queue);
    }

    public boolean wereSeenLately(double now) {
        return Math.abs(now - lastSign) <= LATELY_SECONDS;
    }

    /** If not, a waiting row that a transaction holds is a job at work. */
    public boolean writesClaims() {
        return writesClaims;
    }

    /** The attempt column rises when an attempt fails, and not when it begins. */
    boolean countsOnlyFailures() {
        return countsOnlyFailures;
    }

    /** A success comes with a new attempt or start time. */
    boolean leavesTraces() {
        return leavesTraces;
    }

    public boolean deletesOnSuccess() {
        return table.retention().deletesFinished() || deletesRunningJobs || !deleteDoneRows.isEmpty();
    }

    /** What holds for one named queue is taken to hold for all, until a running job has been seen to vanish. */
    boolean keepDoneRowsOf(@Nullable String queue) {
        return !table.retention().deletesFinished()
                && (keepDoneRows.contains(queue) || !(keepDoneRows.isEmpty() || deletesRunningJobs));
    }
}
