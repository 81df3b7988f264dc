package weir.capacity;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import weir.mapping.QueueConnection;
import weir.mapping.index.Indexes;
import weir.mapping.resolve.MappedQueue;
import weir.model.DatabaseException;
import weir.model.Field;
import weir.model.JobState;
import weir.sql.Sql;

/**
 * Counts the workers that ran when the service rate was measured, by the distinct names on the jobs that they finished.
 * It needs a worker column, and an index on state and enqueue time.
 */
final class WorkerCounter {

    /** Enough jobs for each worker to have had several batches. */
    private static final int JOBS_PER_RUNNING = 10;

    private static final int MAX_JOBS = 20_000;

    private WorkerCounter() {}

    /** When the burst's first job came, in epoch seconds. If the record begins inside the burst, that is earlier. */
    private static double firstEnqueued(Burst burst) {
        double waited = burst.steps().getFirst().oldestWait();
        return burst.from() / 1000.0 - (Double.isNaN(waited) ? 0 : waited);
    }

    /** Null if the table does not tell. */
    static @Nullable Integer count(QueueConnection connection, CapacityReview review) {
        MappedQueue queue = connection.queue();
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
        double to = Math.max(measured.to() / 1000.0, burst.from() / 1000.0 + jobs / service.rate());
        Sql sql = Sql.load(WorkerCounter.class, "worker-names")
                .with(queue.fragments())
                .with("done", queue.jobs().inStates(List.of(JobState.DONE)));
        Map<String, Number> values = Map.of("from", firstEnqueued(burst), "to", to, "jobs", jobs);
        try {
            int names = connection.database().read(transaction -> {
                boolean indexed = Indexes.of(transaction, queue.jobs()).leadWith(Field.STATE, Field.ENQUEUED_AT);
                return indexed
                        ? transaction
                                .query(sql)
                                .bindMap(values)
                                .mapTo(Integer.class)
                                .one()
                        : 0;
            });
            // With more names than running jobs, the column names each claim and not each worker.
            return names > 0 && names <= 1.25 * service.running() + 1 ? names : null;
        } catch (DatabaseException unread) {
            LoggerFactory.getLogger(WorkerCounter.class).debug("The review goes on without a count of workers", unread);
            return null;
        }
    }
}
