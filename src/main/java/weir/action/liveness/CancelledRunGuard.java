package weir.action.liveness;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weir.action.journal.JobChange;
import weir.action.journal.SkipReason;
import weir.action.rules.ActionRules;
import weir.action.rules.ActionType;
import weir.action.rules.PreviewedJob;
import weir.action.rules.WriteStatements;
import weir.db.Transaction;
import weir.mapping.action.MappedAction;
import weir.mapping.resolve.ClaimDeadline;
import weir.mapping.resolve.MappedQueue;
import weir.model.Field;
import weir.model.JobState;
import weir.sql.Sql;

/**
 * Keeps a job that was cancelled as it ran from being revived before its worker has noticed, in a queue whose workers
 * honour a cancel. Other computers can learn of that only from the row, so a running job is cancelled only if its row
 * will still show the claim afterwards.
 */
public final class CancelledRunGuard {

    private final MappedQueue queue;
    private final ClaimDeadline claim;
    private final boolean honoured;
    private final MappedAction cancel;

    public CancelledRunGuard(WriteStatements statements) {
        this.queue = statements.queue();
        this.claim = queue.liveness().claim();
        this.honoured = queue.mapping().workersHonourCancel();
        this.cancel = statements.action(ActionType.CANCEL);
    }

    /** Why an action that {@link ActionRules} allows must leave the job alone, or null if it need not. */
    public @Nullable SkipReason against(ActionType type, PreviewedJob job) {
        if (!type.move().cancels()) {
            return isCancelled(job) ? againstReviving(job) : null;
        }
        // Only an undo brings a deleted job back, and that has the journal to go by.
        if (job.state() != JobState.RUNNING || job.workerIsDead() || cancel.deletes()) {
            return null;
        }
        boolean erasesClaim =
                cancel.kept().stream().anyMatch(column -> claim.columns().contains(column.name()));
        return erasesClaim || againstReviving(job) == null ? SkipReason.NO_TRACE : null;
    }

    /**
     * Why the undo of a change that left the row in place must wait, or null if it need not.
     *
     * @param wasRunning the job was running before the change
     */
    public @Nullable SkipReason againstRestoring(PreviewedJob job, boolean wasRunning) {
        if (honoured && job.pages().leased() > 0) {
            return SkipReason.LIVE_LEASE;
        }
        if (!isCancelled(job)) {
            return null;
        }
        if (job.hold().beforeDeadline()) {
            return SkipReason.LIVE_LEASE;
        }
        return wasRunning && !job.hold().hasDeadline() ? SkipReason.MAY_STILL_RUN : null;
    }

    /**
     * The same for a job that was deleted as it ran.
     *
     * @param lapsed it is among the {@link #lapsed}
     */
    public @Nullable SkipReason againstReinserting(JobChange change, boolean lapsed) {
        if (!honoured) {
            return null;
        }
        // The journal keeps the lease or timeout alone, so it cannot stand in for a deadline that rests on more.
        if (change.before().leaseExpires() == null
                || !queue.jobs().sql(Field.LEASE_EXPIRES).equals(claim.deadline())) {
            return SkipReason.MAY_STILL_RUN;
        }
        return lapsed ? null : SkipReason.LIVE_LEASE;
    }

    /** The deleted jobs whose lease has run out by now. */
    public Set<String> lapsed(Transaction transaction, List<JobChange> changes) {
        List<JobChange> leased = changes.stream()
                .filter(change -> change.deleted() && change.before().leaseExpires() != null)
                .toList();
        if (!honoured || leased.isEmpty()) {
            return Set.of();
        }
        List<String> jobs = leased.stream().map(JobChange::job).toList();
        List<String> leases =
                leased.stream().map(change -> change.before().leaseExpires()).toList();
        return transaction
                .query(Sql.load(CancelledRunGuard.class, "lapsed"))
                .bindArray("jobs", String.class, jobs)
                .bindArray("leases", String.class, leases)
                .mapTo(String.class)
                .set();
    }

    private boolean isCancelled(PreviewedJob job) {
        return honoured && job.state() == queue.jobs().stateAfterCancel();
    }

    private @Nullable SkipReason againstReviving(PreviewedJob job) {
        if (claim.deadline() != null) {
            return job.hold().beforeDeadline() ? SkipReason.LIVE_LEASE : null;
        }
        // Where a cancel writes "failed", barring these would bar every retry.
        boolean toldApart = queue.jobs().stateAfterCancel() == JobState.CANCELLED;
        return toldApart && !job.hold().neverClaimed() ? SkipReason.MAY_STILL_RUN : null;
    }
}
