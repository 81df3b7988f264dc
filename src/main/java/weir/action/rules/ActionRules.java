package weir.action.rules;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.action.journal.SkipReason;
import weir.db.Database;
import weir.mapping.action.MappedActions;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.mapping.spec.ActionsMapping;
import weir.mapping.spec.ActionsMapping.Recipe;
import weir.model.Field;
import weir.model.JobState;

/** Which rows each action applies to, and what it makes of them. */
public final class ActionRules {
    private final MappedQueue queue;

    public ActionRules(MappedQueue queue) {
        this.queue = queue;
    }

    /** The mapping's own SQL, unless the queue is read-only: then it may well be for another version of the schema. */
    public static MappedActions fit(Database database, MappedQueue queue) {
        return queue.readOnly() == null ? MappedActions.fit(database, queue) : MappedActions.PLAIN;
    }

    /** Why no action at all can be taken with this mapping, or null if some can. */
    public @Nullable String refusal() {
        return Arrays.stream(ActionType.values()).allMatch(kind -> refusal(kind) != null)
                ? refusal(ActionType.RETRY)
                : null;
    }

    /** Why the action cannot be taken on any job with this mapping, or null if it can. */
    public @Nullable String refusal(ActionType kind) {
        Recipe recipe = recipe(kind);
        if (queue.readOnly() != null || recipe.readOnly() != null) {
            return queue.readOnly() != null ? queue.readOnly() : recipe.readOnly();
        }
        MappedTable pages = queue.pages();
        if (pages != null
                && (recipe.delete()
                        || !pages.isStored(Field.STATE)
                        || !queue.jobs().isStored(Field.STATE))) {
            return "Weir changes a job with pages only where both tables have a column for \"state\", and deletes none.";
        }
        if (!queue.jobs().isStored(Field.STATE) && !recipe.changesRow()) {
            return queue.name() + " has no column for \"state\", and the mapping's \"actions\" do not say how to "
                    + kind.word() + " a job.";
        }
        String lacking = recipe.delete() ? null : lackingState(kind, queue.jobs());
        return lacking == null && pages != null ? lackingState(kind, pages) : lacking;
    }

    private static @Nullable String lackingState(ActionType kind, MappedTable table) {
        boolean cancels = kind == ActionType.CANCEL;
        if (table.states().contains(cancels ? cancelled(table) : JobState.QUEUED)) {
            return null;
        }
        return table.relation().fullName()
                + (cancels
                        ? " has neither a cancelled nor a failed state, so nothing can be cancelled."
                        : " has no queued state, so nothing can be queued again.")
                + " Name one in a mapping.";
    }

    private Recipe recipe(ActionType kind) {
        return ActionsMapping.of(queue.mapping()).recipe(kind.word());
    }

    /** Why the action does not apply to a row that stands so, or null if it may. */
    public @Nullable SkipReason against(ActionType kind, JobStatus standing) {
        JobState page = standing.page();
        if (page == null) {
            return againstJob(
                    kind,
                    standing.state(),
                    standing.leaseExpired(),
                    recipe(kind).early() != null);
        }
        SkipReason skip = againstPages(
                kind,
                standing.state(),
                standing.leaseExpired(),
                pageStates(kind).contains(page));
        // People do not think of a failed page as finished.
        return skip == SkipReason.PAGE_FINISHED && page == JobState.FAILED ? SkipReason.ALREADY_FAILED : skip;
    }

    public @Nullable SkipReason against(ActionType kind, PreviewedJob job, boolean somePages) {
        if (somePages && job.pages().chosen() == 0) {
            return SkipReason.NO_SUCH_PAGE;
        }
        SkipReason skip = somePages
                ? againstPages(
                        kind, job.state(), job.leaseExpired(), job.pages().eligible() > 0)
                : againstJob(kind, job.state(), job.leaseExpired(), job.ruling().early());
        if (skip != null) {
            return skip == SkipReason.LIVE_LEASE && job.startUnknown() ? SkipReason.START_UNKNOWN : skip;
        }
        if (kind == ActionType.CANCEL) {
            return job.pages().leased() > 0 && !queue.mapping().workersHonourCancel() ? SkipReason.LIVE_LEASE : null;
        }
        if (job.pages().leased() > 0) {
            return SkipReason.LIVE_LEASE;
        }
        return job.pages().cancelledLeft() > 0 ? SkipReason.CANCELLED_PAGES : null;
    }

    /** What the action makes of a whole job. */
    public Move move(ActionType kind) {
        return kind != ActionType.CANCEL ? Move.REVIVE : recipe(kind).delete() ? Move.DELETE : Move.CANCEL;
    }

    public Move move(ActionType kind, JobState state, boolean somePages) {
        if (!somePages) {
            return move(kind);
        }
        if (kind != ActionType.CANCEL) {
            return waits(state) ? Move.KEEP : Move.REVIVE;
        }
        if (state == JobState.PARTIAL || state == JobState.FAILED || state == JobState.CANCELLED) {
            return Move.KEEP;
        }
        return queue.jobs().states().contains(JobState.PARTIAL) ? Move.PAUSE : Move.CANCEL;
    }

    public static boolean waits(JobState state) {
        return state == JobState.QUEUED || state == JobState.SCHEDULED;
    }

    /** The state that cancelling writes to that table. */
    public static JobState cancelled(MappedTable table) {
        return table.states().contains(JobState.CANCELLED) ? JobState.CANCELLED : JobState.FAILED;
    }

    static List<JobState> pageStates(ActionType kind) {
        return switch (kind) {
            case RETRY -> List.of(JobState.FAILED);
            case REQUEUE -> JobState.FINISHED;
            case CANCEL -> JobState.UNFINISHED;
        };
    }

    private @Nullable SkipReason againstJob(ActionType kind, JobState state, boolean leaseExpired, boolean early) {
        return switch (state) {
            case SCHEDULED -> kind == ActionType.CANCEL || early ? null : SkipReason.NOT_DUE;
            case QUEUED -> kind == ActionType.CANCEL ? null : SkipReason.ALREADY_QUEUED;
            case RUNNING -> {
                if (leaseExpired) {
                    yield kind == ActionType.RETRY ? SkipReason.EXPIRED_LEASE : null;
                }
                yield kind == ActionType.CANCEL && queue.mapping().workersHonourCancel() ? null : held();
            }
            case PARTIAL -> null;
            case DONE -> kind == ActionType.REQUEUE ? null : SkipReason.ALREADY_DONE;
            case FAILED -> kind == ActionType.CANCEL ? SkipReason.ALREADY_FAILED : null;
            case CANCELLED -> kind == ActionType.REQUEUE ? null : SkipReason.ALREADY_CANCELLED;
            case OTHER -> SkipReason.UNKNOWN_STATE;
        };
    }

    private @Nullable SkipReason againstPages(ActionType kind, JobState job, boolean leaseExpired, boolean eligible) {
        if (job == JobState.RUNNING && !leaseExpired) {
            return held();
        }
        if (job == JobState.OTHER) {
            return SkipReason.UNKNOWN_STATE;
        }
        if (eligible) {
            return kind == ActionType.RETRY && job == JobState.CANCELLED ? SkipReason.ALREADY_CANCELLED : null;
        }
        return switch (kind) {
            case RETRY -> SkipReason.PAGE_NOT_FAILED;
            case REQUEUE -> SkipReason.PAGE_UNFINISHED;
            case CANCEL -> SkipReason.PAGE_FINISHED;
        };
    }

    private SkipReason held() {
        return queue.jobs().has(Field.LEASE_EXPIRES) ? SkipReason.LIVE_LEASE : SkipReason.NO_LEASE;
    }
}
