package weir.action;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weir.connect.Sql;
import weir.connect.Transaction;
import weir.mapping.ClaimMarks;
import weir.mapping.Field;
import weir.mapping.MappedAction;
import weir.mapping.MappedQueue;
import weir.queue.JobState;

/**
 * A worker that honours a cancel takes a while to notice it, and its job must not be revived meanwhile. Only the row
 * can tell every Weir so. A running job is therefore cancelled only if its row will go on telling.
 */
final class CancelledRuns {
    private static final String LAPSED = Sql.load(CancelledRuns.class, "lapsed").text();

    private final MappedQueue queue;
    private final ClaimMarks claim;
    private final boolean honoured;
    private final MappedAction cancel;

    CancelledRuns(Statements statements) {
        this.queue = statements.queue();
        this.claim = ClaimMarks.of(queue);
        this.honoured = queue.mapping().workersHonourCancel();
        this.cancel = statements.action(ActionKind.CANCEL);
    }

    /** Why an action that {@link Rules} allows must leave the job alone, or null if it need not. */
    @Nullable
    Skip against(ActionKind kind, Seen job) {
        if (kind != ActionKind.CANCEL) {
            return isCancelled(job) ? againstReviving(job) : null;
        }
        // Only an undo brings a deleted job back, and that has the journal to go by.
        if (job.state() != JobState.RUNNING || job.leaseExpired() || cancel.deletes()) {
            return null;
        }
        boolean erases =
                cancel.kept().stream().anyMatch(column -> claim.columns().contains(column.name()));
        return erases || againstReviving(job) == null ? Skip.NO_TRACE : null;
    }

    /**
     * Why the undo of a change that left the row in place must wait, or null if it need not.
     *
     * @param leased the job was running before the change
     */
    @Nullable
    Skip againstRestoring(Seen job, boolean leased) {
        if (honoured && job.pages().leased() > 0) {
            return Skip.LIVE_LEASE;
        }
        if (!isCancelled(job)) {
            return null;
        }
        if (job.claim().live()) {
            return Skip.LIVE_LEASE;
        }
        return leased && !job.claim().timed() ? Skip.MAY_STILL_RUN : null;
    }

    /**
     * The same for a job that was deleted as it ran.
     *
     * @param lapsed it is among the {@link #lapsed}
     */
    @Nullable
    Skip againstReinserting(JobChange change, boolean lapsed) {
        if (!honoured) {
            return null;
        }
        // The journal keeps the lease or timeout alone, so it cannot stand in for a deadline that rests on more.
        if (change.before().leaseExpires() == null
                || !queue.jobs().sql(Field.LEASE_EXPIRES).equals(claim.deadline())) {
            return Skip.MAY_STILL_RUN;
        }
        return lapsed ? null : Skip.LIVE_LEASE;
    }

    /** The deleted jobs whose lease has run out by now. */
    Set<String> lapsed(Transaction transaction, List<JobChange> changes) {
        List<JobChange> leased = changes.stream()
                .filter(change -> change.deleted() && change.before().leaseExpires() != null)
                .toList();
        if (!honoured || leased.isEmpty()) {
            return Set.of();
        }
        return transaction
                .query(LAPSED)
                .bindArray(
                        "jobs",
                        String.class,
                        leased.stream().map(JobChange::job).toList())
                .bindArray(
                        "leases",
                        String.class,
                        leased.stream()
                                .map(change -> change.before().leaseExpires())
                                .toList())
                .mapTo(String.class)
                .set();
    }

    private boolean isCancelled(Seen job) {
        return honoured && job.state() == Rules.cancelled(queue.jobs());
    }

    private @Nullable Skip againstReviving(Seen job) {
        if (claim.deadline() != null) {
            return job.claim().live() ? Skip.LIVE_LEASE : null;
        }
        // Where a cancel writes "failed", barring these would bar every retry.
        boolean toldApart = Rules.cancelled(queue.jobs()) == JobState.CANCELLED;
        return toldApart && !job.claim().never() ? Skip.MAY_STILL_RUN : null;
    }
}
