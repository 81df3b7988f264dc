package weir.action.preview;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.action.journal.JobChange;
import weir.action.journal.RowValues;
import weir.action.journal.SkipReason;
import weir.action.liveness.CancelledRunGuard;
import weir.action.rules.ActionRules;
import weir.action.rules.ActionType;
import weir.action.rules.PreviewedJob;
import weir.action.rules.WriteStatements;
import weir.db.catalog.Relation;
import weir.mapping.action.MappedAction;
import weir.model.Field;

/** Which of an action's changes an undo takes back. */
record UndoRules(WriteStatements statements, CancelledRunGuard cancelledRuns) {

    /**
     * Why the change must stay, or null if it can be undone.
     *
     * @param wasRunning the job was running before the change
     * @param undoneBefore an earlier undo restored it, which a row that is gone again cannot show
     * @param lapsed see {@link CancelledRunGuard#lapsed}
     */
    @Nullable
    SkipReason against(
            JobChange change, @Nullable PreviewedJob job, boolean wasRunning, boolean undoneBefore, boolean lapsed) {
        SkipReason skip;
        if (!change.deleted()) {
            skip = againstRestoring(change, job, wasRunning);
        } else if (job != null || undoneBefore) {
            skip = SkipReason.MOVED;
        } else {
            skip = wasRunning ? cancelledRuns.againstReinserting(change, lapsed) : null;
        }
        if (skip == null) {
            return canRestore(change, wasRunning) ? null : SkipReason.MAPPING_CHANGED;
        }
        return skip == SkipReason.MOVED && undoneBefore ? SkipReason.ALREADY_UNDONE : skip;
    }

    private @Nullable SkipReason againstRestoring(JobChange change, @Nullable PreviewedJob job, boolean wasRunning) {
        if (job == null) {
            return SkipReason.GONE;
        }
        if (job.row().version() != change.afterVersion()
                || !written(job.row().values()).equals(written(change.after()))
                || job.pages().changing() < change.pageCount()) {
            return SkipReason.MOVED;
        }
        SkipReason running = cancelledRuns.againstRestoring(job, wasRunning);
        if (running != null) {
            return running;
        }
        if (wasRunning
                && job.hold().beforeDeadline()
                && statements.queue().liveness().grantsLeases()) {
            return SkipReason.LIVE_LEASE;
        }
        return wasRunning && ActionRules.waits(job.state()) && change.pages().isEmpty()
                ? SkipReason.LEASE_NOT_RESTORED
                : null;
    }

    /** A computed ready time may change while the row does not, as when its queue is resumed. */
    private RowValues written(RowValues row) {
        return statements.queue().jobs().isStored(Field.READY_AT)
                ? row
                : new RowValues(
                        row.state(), row.attempt(), row.maxAttempts(), row.leaseExpires(), null, row.finishedAt());
    }

    /** Others may have written the journal, so Weir restores only the columns that the mapping itself writes. */
    private boolean canRestore(JobChange change, boolean wasRunning) {
        MappedAction cancel = statements.action(ActionType.CANCEL);
        boolean whole = change.deleted() || change.reinserted();
        List<Relation.Column> known =
                whole ? cancel.kept() : statements.actions().restorable();
        return (!whole || cancel.deletes())
                && (!wasRunning || new ActionRules(statements.queue()).refusal(ActionType.REQUEUE) == null)
                && known.stream()
                        .map(Relation.Column::name)
                        .toList()
                        .containsAll(change.columns().keySet());
    }
}
