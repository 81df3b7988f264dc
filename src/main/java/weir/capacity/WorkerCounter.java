package weir.capacity;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import weir.db.Database;
import weir.db.Transaction;
import weir.mapping.index.Indexes;
import weir.mapping.index.TableBlocks;
import weir.mapping.resolve.MappedQueue;
import weir.model.DatabaseException;
import weir.model.Field;
import weir.model.JobState;
import weir.scan.PacedReader;
import weir.scan.Progress;
import weir.scan.Stride;
import weir.scan.TableScanner;
import weir.sql.Sql;

/** Counts the workers that ran when the service rate was measured, by the names on the jobs that they ended, well or not. */
final class WorkerCounter {
    /** Enough jobs for each worker to have had several batches. */
    private static final int JOBS_PER_RUNNING = 10;

    private static final int MAX_JOBS = 20_000;
    private static final List<JobState> ENDED = List.of(JobState.DONE, JobState.FAILED, JobState.PARTIAL);

    private record Ended(String worker, boolean done, long jobs) {}

    private final MappedQueue queue;
    private final Map<String, Number> values;

    private WorkerCounter(MappedQueue queue, Map<String, Number> values) {
        this.queue = queue;
        this.values = values;
    }

    /** When the burst's first job came, in epoch seconds. If the record begins inside the burst, that is earlier. */
    private static double firstEnqueued(Burst burst) {
        double waited = burst.steps().getFirst().oldestWait();
        return burst.from() / 1000.0 - (Double.isNaN(waited) ? 0 : waited);
    }

    /** Null if the table does not tell, or has no index for this and more blocks than may be read. */
    static @Nullable Integer count(Database database, MappedQueue queue, CapacityReview review, long maxBlocks) {
        ServiceRate service = review.service();
        if (service == null || Double.isNaN(service.running()) || !queue.jobs().has(Field.WORKER)) {
            return null;
        }
        BusyPeriod measured = service.typical();
        Burst burst = review.burstAt(measured.from());
        long jobs = Math.round(Math.max(100, JOBS_PER_RUNNING * service.running()));
        if (burst == null || jobs > MAX_JOBS) {
            return null;
        }
        // Late enough in the burst for that many jobs to have finished.
        double seconds = jobs / service.rate();
        double to = Math.max(measured.to() / 1000.0, burst.from() / 1000.0 + seconds);
        Map<String, Number> values =
                Map.of("from", firstEnqueued(burst), "since", to - 1.5 * seconds, "to", to, "jobs", jobs);
        try {
            List<Ended> ended =
                    new WorkerCounter(queue, values).read(new PacedReader(database, Progress.NONE), maxBlocks);
            long seen = ended.stream().mapToLong(Ended::jobs).sum();
            int names = names(ended);
            // A row keeps only its last attempt, so the earlier ones may be missing from the running jobs.
            double retries = review.trace().retryShare();
            double running = service.running() / (retries > 0 ? 1 - retries : 1);
            // With more names than running jobs, the column names each claim and not each worker.
            boolean namesWorkers = names <= seen / 3
                    && names(ended.stream().filter(Ended::done).toList()) <= 1.25 * running + 1;
            return seen >= jobs / 2 && namesWorkers ? names : null;
        } catch (DatabaseException unread) {
            LoggerFactory.getLogger(WorkerCounter.class).debug("The review goes on without a count of workers", unread);
            return null;
        }
    }

    private static int names(List<Ended> ended) {
        return (int) ended.stream().map(Ended::worker).distinct().count();
    }

    private List<Ended> read(PacedReader reader, long maxBlocks) {
        List<Ended> ended = new ArrayList<>();
        Indexes indexes = reader.read(transaction -> Indexes.of(transaction, queue.jobs()));
        if (indexes.leadWith(Field.STATE, Field.ENQUEUED_AT) || indexes.leadWith(Field.ENQUEUED_AT)) {
            for (JobState state : ENDED) {
                ended.addAll(reader.read(
                        transaction -> read(transaction, queue.jobs().inStates(List.of(state)))));
            }
        } else if (!queue.jobs().isView()
                && reader.read(transaction ->
                                TableBlocks.of(transaction, queue.jobs()).total())
                        <= maxBlocks) {
            new TableScanner(queue.jobs(), 0)
                    .run(
                            reader,
                            new Stride(256, 8192),
                            (transaction, blocks) -> read(
                                    transaction, blocks + " AND " + queue.jobs().inStates(ENDED)),
                            found -> {
                                ended.addAll(found);
                                return true;
                            });
        }
        return ended;
    }

    private List<Ended> read(Transaction transaction, String rows) {
        return transaction
                .query(Sql.load(WorkerCounter.class, "worker-names")
                        .with(queue.fragments())
                        .with("rows", rows)
                        .with("done", queue.jobs().inStates(List.of(JobState.DONE))))
                .bindMap(values)
                .map((row, _) -> new Ended(row.getString("worker"), row.getBoolean("done"), row.getLong("jobs")))
                .list();
    }
}
