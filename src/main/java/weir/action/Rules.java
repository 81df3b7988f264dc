package weir.action;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.connect.Database;
import weir.mapping.ActionsMapping;
import weir.mapping.ActionsMapping.Recipe;
import weir.mapping.Field;
import weir.mapping.MappedActions;
import weir.mapping.MappedQueue;
import weir.mapping.MappedTable;
import weir.queue.JobState;

/** Which rows each action applies to, and what it makes of them. */
public final class Rules {
    private final MappedQueue queue;

    public Rules(MappedQueue queue) {
        this.queue = queue;
    }

    /** The mapping's own SQL, unless the queue is read-only: then it may well be for another version of the schema. */
    static MappedActions fit(Database database, MappedQueue queue) {
        return queue.readOnly() == null ? MappedActions.fit(database, queue) : MappedActions.PLAIN;
    }

    /** Why no action at all can be taken with this mapping, or null if some can. */
    public @Nullable String refusal() {
        return Arrays.stream(ActionKind.values()).allMatch(kind -> refusal(kind) != null)
                ? refusal(ActionKind.RETRY)
                : null;
    }

    /** Why the action cannot be taken on any job with this mapping, or null if it can. */
    public @Nullable String refusal(ActionKind kind) {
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

    private static @Nullable String lackingState(ActionKind kind, MappedTable table) {
        boolean cancels = kind == ActionKind.CANCEL;
        if (table.states().contains(cancels ? cancelled(table) : JobState.QUEUED)) {
            return null;
        }
        return table.relation().fullName()
                + (cancels
                        ? " has neither a cancelled nor a failed state, so nothing can be cancelled."
                        : " has no queued state, so nothing can be queued again.")
                + " Name one in a mapping.";
    }

    private Recipe recipe(ActionKind kind) {
        return ActionsMapping.of(queue.mapping()).recipe(kind.word());
    }

    /** Why the action does not apply to a row that stands so, or null if it may. */
    public @Nullable Skip against(ActionKind kind, Standing standing) {
        JobState page = standing.page();
        if (page == null) {
            return againstJob(
                    kind,
                    standing.state(),
                    standing.leaseExpired(),
                    recipe(kind).early() != null);
        }
        Skip skip = againstPages(
                kind,
                standing.state(),
                standing.leaseExpired(),
                pageStates(kind).contains(page));
        // People do not think of a failed page as finished.
        return skip == Skip.PAGE_FINISHED && page == JobState.FAILED ? Skip.ALREADY_FAILED : skip;
    }

    @Nullable
    Skip against(ActionKind kind, Seen job, boolean somePages) {
        if (somePages && job.pages().chosen() == 0) {
            return Skip.NO_SUCH_PAGE;
        }
        Skip skip = somePages
                ? againstPages(
                        kind, job.state(), job.leaseExpired(), job.pages().eligible() > 0)
                : againstJob(kind, job.state(), job.leaseExpired(), job.ruling().early());
        if (skip != null) {
            return skip == Skip.LIVE_LEASE && job.startUnknown() ? Skip.START_UNKNOWN : skip;
        }
        if (kind == ActionKind.CANCEL) {
            return job.pages().leased() > 0 && !queue.mapping().workersHonourCancel() ? Skip.LIVE_LEASE : null;
        }
        if (job.pages().leased() > 0) {
            return Skip.LIVE_LEASE;
        }
        return job.pages().cancelledLeft() > 0 ? Skip.CANCELLED_PAGES : null;
    }

    /** What the action makes of a whole job. */
    Move move(ActionKind kind) {
        return kind != ActionKind.CANCEL ? Move.REVIVE : recipe(kind).delete() ? Move.DELETE : Move.CANCEL;
    }

    Move move(ActionKind kind, JobState state, boolean somePages) {
        if (!somePages) {
            return move(kind);
        }
        if (kind != ActionKind.CANCEL) {
            return waits(state) ? Move.KEEP : Move.REVIVE;
        }
        if (state == JobState.PARTIAL || state == JobState.FAILED || state == JobState.CANCELLED) {
            return Move.KEEP;
        }
        return queue.jobs().states().contains(JobState.PARTIAL) ? Move.PAUSE : Move.CANCEL;
    }

    static boolean waits(JobState state) {
        return state == JobState.QUEUED || state == JobState.SCHEDULED;
    }

    /** The state that cancelling writes to that table. */
    static JobState cancelled(MappedTable table) {
        return table.states().contains(JobState.CANCELLED) ? JobState.CANCELLED : JobState.FAILED;
    }

    static List<JobState> pageStates(ActionKind kind) {
        return switch (kind) {
            case RETRY -> List.of(JobState.FAILED);
            case REQUEUE -> JobState.FINISHED;
            case CANCEL -> JobState.UNFINISHED;
        };
    }

    private @Nullable Skip againstJob(ActionKind kind, JobState state, boolean leaseExpired, boolean early) {
        return switch (state) {
            case SCHEDULED -> kind == ActionKind.CANCEL || early ? null : Skip.NOT_DUE;
            case QUEUED -> kind == ActionKind.CANCEL ? null : Skip.ALREADY_QUEUED;
            case RUNNING -> {
                if (leaseExpired) {
                    yield kind == ActionKind.RETRY ? Skip.EXPIRED_LEASE : null;
                }
                yield kind == ActionKind.CANCEL && queue.mapping().workersHonourCancel() ? null : held();
            }
            case PARTIAL -> null;
            case DONE -> kind == ActionKind.REQUEUE ? null : Skip.ALREADY_DONE;
            case FAILED -> kind == ActionKind.CANCEL ? Skip.ALREADY_FAILED : null;
            case CANCELLED -> kind == ActionKind.REQUEUE ? null : Skip.ALREADY_CANCELLED;
            case OTHER -> Skip.UNKNOWN_STATE;
        };
    }

    private @Nullable Skip againstPages(ActionKind kind, JobState job, boolean leaseExpired, boolean eligible) {
        if (job == JobState.RUNNING && !leaseExpired) {
            return held();
        }
        if (job == JobState.OTHER) {
            return Skip.UNKNOWN_STATE;
        }
        if (eligible) {
            return kind == ActionKind.RETRY && job == JobState.CANCELLED ? Skip.ALREADY_CANCELLED : null;
        }
        return switch (kind) {
            case RETRY -> Skip.PAGE_NOT_FAILED;
            case REQUEUE -> Skip.PAGE_UNFINISHED;
            case CANCEL -> Skip.PAGE_FINISHED;
        };
    }

    private Skip held() {
        return queue.jobs().has(Field.LEASE_EXPIRES) ? Skip.LIVE_LEASE : Skip.NO_LEASE;
    }
}
