package weir.capacity;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import weir.mapping.QueueConnection;
import weir.mapping.index.Indexes;
import weir.mapping.resolve.MappedQueue;
import weir.model.DatabaseException;
import weir.model.Field;
import weir.model.JobState;
import weir.sql.Sql;

/** Counts the workers that the service rate was measured on, where each signs its jobs and an index leads to them. */
final class WorkerCounter {
    private static final Sql NAMES = Sql.load(WorkerCounter.class, "worker-names");
    /** Enough jobs for each worker to have had several batches. */
    private static final int JOBS_PER_RUNNING = 10;

    private static final int MAX_JOBS = 20_000;

    private WorkerCounter() {}

    /** In epoch seconds. Where the record begins amid a backlog, the jobs being finished came before it did. */
    private static double firstEnqueued(Burst burst) {
        double waited = burst.intervals().getFirst().oldestWait();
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
        Burst burst = review.bursts().stream()
                .filter(each -> each.from() <= measured.from() && measured.from() < each.to())
                .findFirst()
                .orElse(null);
        long jobs = Math.round(Math.max(100, JOBS_PER_RUNNING * service.running()));
        if (burst == null || jobs > MAX_JOBS) {
            return null;
        }
        // Early in a backlog, too few jobs have finished.
        double to = Math.max(measured.to() / 1000.0, burst.from() / 1000.0 + jobs / service.rate());
        try {
            int names = connection
                    .database()
                    .read(transaction -> !Indexes.of(transaction, queue.jobs()).leadWith(Field.STATE, Field.ENQUEUED_AT)
                            ? 0
                            : transaction
                                    .query(NAMES.with(queue.fragments())
                                            .with("done", queue.jobs().inStates(List.of(JobState.DONE)))
                                            .text())
                                    .bind("from", firstEnqueued(burst))
                                    .bind("to", to)
                                    .bind("jobs", jobs)
                                    .mapTo(Integer.class)
                                    .one());
            // More names than running jobs are names of claims, not of workers.
            return names > 0 && names <= 1.25 * service.running() + 1 ? names : null;
        } catch (DatabaseException unread) {
            LoggerFactory.getLogger(WorkerCounter.class).debug("The review goes on without a count of workers", unread);
            return null;
        }
    }
}
