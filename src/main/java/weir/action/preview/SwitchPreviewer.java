package weir.action.preview;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.action.journal.ActionPlace;
import weir.action.journal.JobChange;
import weir.action.journal.SkipReason;
import weir.action.rules.Move;
import weir.action.rules.PageSelection;
import weir.action.rules.PlannedChange;
import weir.action.rules.RowVersion;
import weir.action.rules.SwitchChange;
import weir.action.rules.WriteStatements;
import weir.db.Database;
import weir.db.Transaction;
import weir.mapping.action.MappedActions;
import weir.mapping.action.MappedSwitch;
import weir.mapping.action.MappedSwitch.Position;
import weir.mapping.resolve.MappedQueue;
import weir.model.Spelling;
import weir.model.UsageException;

/** Previews the pause or the resume of a named queue, and the undo of either, which is the other. */
public record SwitchPreviewer(Database primary, MappedQueue queue, ActionPlace place, Path folder) {
    private static final int MAX_SUGGESTED_FROM = 5000;

    public Preview preview(String name, boolean pause) {
        SwitchChange change = read(name, pause);
        SkipReason already = pause ? SkipReason.ALREADY_PAUSED : SkipReason.NOT_PAUSED;
        return plan(change, change.seen().isPaused() == pause ? already : null, null);
    }

    /**
     * Libraries write their queues' rows for many reasons, so it is the time of the pause, and not the row's version,
     * that shows whether the switch is as Weir left it.
     */
    public Preview undo(String actionId, JobChange earlier, boolean undoneBefore) {
        SwitchChange change =
                read(SwitchChange.queueOf(earlier), earlier.before().readyAt() != null);
        boolean asLeft =
                Objects.equals(change.seen().pausedAt(), earlier.after().readyAt());
        return plan(change, undoneBefore ? SkipReason.ALREADY_UNDONE : asLeft ? null : SkipReason.MOVED, actionId);
    }

    private SwitchChange read(String name, boolean pause) {
        return primary.readPiecemeal(transaction -> {
            MappedSwitch found = MappedSwitch.require(transaction, queue);
            Position seen = found.read(transaction, name).orElseThrow(() -> unknown(transaction, found, name));
            return new SwitchChange(found, seen, pause);
        });
    }

    private static UsageException unknown(Transaction transaction, MappedSwitch found, String name) {
        List<String> names = found.list(transaction, MAX_SUGGESTED_FROM, List.of()).stream()
                .map(Position::queue)
                .toList();
        return new UsageException(found.table().fullName() + " has no queue named " + Spelling.quoted(name) + "."
                + Spelling.suggest(name, names));
    }

    private Preview plan(SwitchChange change, @Nullable SkipReason skip, @Nullable String undoes) {
        ActionPlan plan =
                new ActionPlan(new WriteStatements(queue, MappedActions.PLAIN), null, PageSelection.NONE, folder);
        plan.switchChange = change;
        RowVersion row = SwitchChange.row(change.seen());
        if (skip != null) {
            plan.skip(row.job(), skip);
        } else {
            PlannedChange planned = new PlannedChange(row, null, Move.KEEP, 0, 0, null, false, null);
            plan.list(planned, String.valueOf(row.values().state()), change.pause() ? "paused" : "running");
            notes(change).forEach(plan::remark);
        }
        String name = change.seen().queue();
        String target = "the queue " + Spelling.quoted(name) + (undoes == null ? "" : ", to undo " + undoes);
        return new Preview(change.word(), target, place.within(name), undoes, plan, plan.lines(), null);
    }

    private static List<String> notes(SwitchChange change) {
        if (!change.pause()) {
            return List.of("Workers will take its waiting jobs again.");
        }
        String always =
                "Jobs that are running go on, and new ones still arrive. No worker takes another until someone resumes the queue.";
        String own = change.pauseSwitch().mapping().say();
        return own == null ? List.of(always) : List.of(always, own);
    }
}
