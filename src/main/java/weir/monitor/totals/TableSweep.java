package weir.monitor.totals;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.mapping.resolve.MappedQueue;
import weir.model.JobState;
import weir.monitor.rates.FlowInference;
import weir.monitor.tracking.EnqueueSpan;
import weir.monitor.tracking.JobBuckets;
import weir.monitor.tracking.JobGroup;
import weir.monitor.tracking.Movement;
import weir.monitor.tracking.ServerProbe;
import weir.monitor.tracking.Tally;
import weir.monitor.tracking.UnfinishedJobs;
import weir.scan.TableScanner;
import weir.sql.Sql;

/** One read of the whole table in the order of its blocks: in one statement if it is small, or else over many polls. */
final class TableSweep {
    private static final Sql STATEMENT = Sql.load(TableSweep.class, "sweep");
    private static final int BUCKET_SECONDS = 10;
    /** Finished rows enqueued this long before the previous sweep are lumped together. */
    private static final int DETAILED_SECONDS = 600;

    private final ServerProbe began;
    private final long horizon;
    private final Sql statement;
    private final MappedQueue queue;
    private final List<JobGroup> groups = new ArrayList<>();
    private final TableScanner scanner;
    private ServerProbe ended;
    private boolean oneSnapshot = true;

    /** Unfinished jobs from before {@code coarseBefore} are grouped by the minute, which bounds the groups. */
    TableSweep(MappedQueue queue, ServerProbe began, @Nullable TableSweep previous, long coarseBefore) {
        this.queue = queue;
        this.scanner = new TableScanner(queue.jobs(), 0);
        this.began = began;
        this.ended = began;
        long wanted = Math.floorDiv(
                        (long) (previous == null ? began : previous.began).now() - DETAILED_SECONDS, BUCKET_SECONDS)
                * BUCKET_SECONDS;
        this.horizon = previous == null ? wanted : Math.max(wanted, previous.horizon);
        this.statement = STATEMENT
                .with(queue.fragments())
                .with("bucket", JobBuckets.of(queue))
                .with(Map.of(
                        "unfinished", queue.jobs().inStates(JobState.UNFINISHED),
                        "running", queue.jobs().inStates(List.of(JobState.RUNNING)),
                        "queued", queue.jobs().inStates(List.of(JobState.QUEUED)),
                        "horizon", String.valueOf(horizon),
                        "coarse_before", String.valueOf(coarseBefore),
                        "written_since",
                                previous == null
                                        ? "false"
                                        : previous.began.visibility().writtenSince()));
    }

    /** Reads about that many more blocks, and returns the predicate that chose their rows. */
    String advance(Transaction transaction, ServerProbe probe, long blocks) {
        return scanner.step(transaction, blocks, rows -> {
            groups.addAll(transaction
                    .query(statement.with("step", rows).text())
                    .map((row, _) -> JobGroup.readSwept(row, queue.jobs()))
                    .list());
            // With no commit on the whole server in between, separate transactions see the same rows.
            oneSnapshot &= probe.visibility().equals(began.visibility());
            ended = probe;
            return rows;
        });
    }

    ServerProbe began() {
        return began;
    }

    ServerProbe ended() {
        return ended;
    }

    double progress() {
        return scanner.progress();
    }

    boolean isDone() {
        return scanner.isDone();
    }

    /** Whether no row can have moved between the steps. */
    boolean isExact() {
        return oneSnapshot;
    }

    List<JobGroup> groups() {
        return groups;
    }

    /** What moved since, in a table that keeps its past. */
    Movement since(TableSweep earlier) {
        Map<Long, List<JobGroup>> before = earlier.buckets(horizon);
        Map<Long, List<JobGroup>> after = buckets(horizon);
        before.keySet().forEach(bucket -> after.putIfAbsent(bucket, List.of()));
        Movement total = Movement.NONE;
        for (Map.Entry<Long, List<JobGroup>> bucket : after.entrySet()) {

            total = total.plus(Movement.between(
                    Tally.of(before.getOrDefault(bucket.getKey(), List.of())),
                    Tally.of(bucket.getValue()),
                    JobGroup.newlyFinished(bucket.getValue())));
        }
        return total;
    }

    /**
     * What moved since, where finished rows are deleted or lose their enqueue time. A job that has left the unfinished
     * ones counts as completed.
     */
    Movement conservedSince(TableSweep earlier) {
        Movement seen = FlowInference.seenIn(
                UnfinishedJobs.changes(earlier.unfinished(), unfinished()), JobBuckets.reusesRows(queue));
        long finished = gained(earlier, JobState::isFinished);
        if (began.counters() == null
                || earlier.began.counters() == null
                || began.counters().deleted() != earlier.began.counters().deleted()) {
            // A purge may have taken as many as have finished.
            finished = Math.max(finished, JobGroup.newlyFinished(groups));
        }
        long unseen = Math.max(0, finished - seen.completed());
        return seen.plus(Movement.of(unseen, unseen, gained(earlier, JobState.FAILED::equals)));
    }

    long gained(TableSweep earlier, Predicate<JobState> states) {
        return Math.max(0, Tally.of(groups).minus(Tally.of(earlier.groups)).sum(key -> states.test(key.state())));
    }

    private Map<Long, List<JobGroup>> unfinished() {
        return UnfinishedJobs.bySecond(
                groups.stream().filter(group -> group.state().isUnfinished()).toList());
    }

    private Map<Long, List<JobGroup>> buckets(long from) {
        Map<Long, List<JobGroup>> buckets = new HashMap<>();
        for (JobGroup group : groups) {
            long bucket = group.second() < from ? EnqueueSpan.BEGINNING : Math.floorDiv(group.second(), BUCKET_SECONDS);
            buckets.computeIfAbsent(bucket, _ -> new ArrayList<>()).add(group);
        }
        return buckets;
    }
}
