package weir.action;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.mapping.MappedAction;
import weir.mapping.MappedQueue;
import weir.mapping.Relation;
import weir.queue.StuckBy;

/** Which of an action's changes an undo takes back. */
final class UndoRules {
    private final Statements statements;
    private final MappedQueue queue;
    private final Rules rules;
    private final CancelledRuns cancelledRuns;

    UndoRules(Statements statements, CancelledRuns cancelledRuns) {
        this.cancelledRuns = cancelledRuns;
        this.statements = statements;
        this.queue = statements.queue();
        this.rules = new Rules(queue);
    }

    /**
     * Why the change must stay, or null if it can be undone.
     *
     * @param leased the job was running before the change
     * @param undoneBefore an earlier undo restored it, which a row that is gone again cannot show
     * @param lapsed see {@link CancelledRuns#lapsed}
     */
    @Nullable
    Skip against(JobChange change, @Nullable Seen job, boolean leased, boolean undoneBefore, boolean lapsed) {
        Skip skip;
        if (change.deleted()) {
            skip = job != null || undoneBefore
                    ? Skip.MOVED
                    : leased ? cancelledRuns.againstReinserting(change, lapsed) : null;
        } else {
            skip = againstRestoring(change, job, leased);
        }
        if (skip == null) {
            return canRestore(change, leased) ? null : Skip.MAPPING_CHANGED;
        }
        return skip == Skip.MOVED && undoneBefore ? Skip.ALREADY_UNDONE : skip;
    }

    private @Nullable Skip againstRestoring(JobChange change, @Nullable Seen job, boolean leased) {
        if (job == null) {
            return Skip.GONE;
        }
        if (job.row().version() != change.afterVersion()
                || !job.row().marks().equals(change.after())
                || job.pages().changing() < change.pageCount()) {
            return Skip.MOVED;
        }
        Skip running = cancelledRuns.againstRestoring(job, leased);
        if (running != null) {
            return running;
        }
        if (leased && job.claim().live() && queue.stuckBy() == StuckBy.LEASE) {
            return Skip.LIVE_LEASE;
        }
        return leased && Rules.waits(job.state()) && change.pages().isEmpty() ? Skip.LEASE_NOT_RESTORED : null;
    }

    /** The journal, which others may have written, names no column to Weir that the mapping does not. */
    private boolean canRestore(JobChange change, boolean leased) {
        MappedAction cancel = statements.action(ActionKind.CANCEL);
        boolean whole = change.deleted() || change.reinserted();
        List<Relation.Column> known =
                whole ? cancel.kept() : statements.actions().restorable();
        return (!whole || cancel.deletes())
                && (!leased || rules.refusal(ActionKind.REQUEUE) == null)
                && known.stream()
                        .map(Relation.Column::name)
                        .toList()
                        .containsAll(change.columns().keySet());
    }
}
