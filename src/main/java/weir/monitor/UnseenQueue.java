package weir.monitor;

import org.jspecify.annotations.Nullable;
import weir.mapping.Attachment;
import weir.mapping.MappedQueue;
import weir.mapping.NamedQueues;

/**
 * Keeps a mistyped name from passing for an idle queue. It cannot be refused, since a real queue is just as empty
 * before its first job and after a purge; so it has no verdict until one of its jobs is seen.
 */
final class UnseenQueue {
    private static final double REREAD_SECONDS = 60;

    private final Attachment attachment;
    private final Governor governor;
    private final SideReading<NamedQueues> reading;
    private NamedQueues queues;
    private double readAt;
    private boolean seen;

    UnseenQueue(Attachment attachment, Governor governor) {
        this.attachment = attachment;
        this.governor = governor;
        this.reading = new SideReading<>("The named queues", Governor.Lane.SPARE, attachment.database(), governor);
        this.queues = attachment.namedQueuesAtOpening();
        this.readAt = governor.seconds();
    }

    /** Sentences that say so, or null if the watch is of the whole table or of a queue that has had a job. */
    @Nullable
    String describe(boolean anyJob) {
        MappedQueue queue = attachment.queue();
        String name = queue.jobs().scope();
        seen = seen || anyJob || name == null || queues.names().contains(name);
        if (seen || name == null) {
            return null;
        }
        if (governor.seconds() - readAt >= REREAD_SECONDS && governor.allows(Governor.Lane.SPARE)) {
            readAt = governor.seconds();
            NamedQueues fresh = reading.refresh(transaction -> NamedQueues.read(transaction, attachment.whole()));
            queues = fresh == null ? queues : fresh;
        }
        return queues.unseen(queue, name);
    }
}
