package weir.monitor;

import org.jspecify.annotations.Nullable;
import weir.mapping.NamedQueues;
import weir.mapping.QueueConnection;
import weir.mapping.resolve.MappedQueue;
import weir.scan.QueryBudget;

/**
 * Keeps a mistyped queue name from passing for an idle queue. The name cannot be refused, since a real queue is just as
 * empty before its first job and after a purge. So the queue gets no verdict until one of its jobs is seen.
 */
final class UnseenQueueCheck {
    private static final double REREAD_SECONDS = 60;

    private final QueueConnection connection;
    private final QueryBudget budget;
    private final OptionalMeasure<NamedQueues> reading;
    private NamedQueues queues;
    private double readAt;
    private boolean seen;

    UnseenQueueCheck(QueueConnection connection, QueryBudget budget) {
        this.connection = connection;
        this.budget = budget;
        this.reading = new OptionalMeasure<>("The named queues", QueryBudget.Work.SPARE, connection.database(), budget);
        this.queues = connection.namedQueuesAtOpening();
        this.readAt = budget.seconds();
    }

    /** Sentences saying that no job of the named queue has been seen. Null if one has, or if no queue is named. */
    @Nullable
    String describe(boolean anyJob) {
        MappedQueue queue = connection.queue();
        String name = queue.jobs().scope();
        seen = seen || anyJob || name == null || queues.names().contains(name);
        if (seen || name == null) {
            return null;
        }
        if (budget.seconds() - readAt >= REREAD_SECONDS && budget.allows(QueryBudget.Work.SPARE)) {
            readAt = budget.seconds();
            NamedQueues fresh = reading.refresh(transaction -> NamedQueues.read(transaction, connection.whole()));
            queues = fresh == null ? queues : fresh;
        }
        return queues.unseen(queue, name);
    }
}
