package weir.action;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.mapping.Field;
import weir.mapping.MappedQueue;
import weir.mapping.MappedTable;
import weir.queue.JobState;

/** Which rows each action applies to, and what it makes of them. */
public final class Rules {
    private final MappedQueue queue;

    public Rules(MappedQueue queue) {
        this.queue = queue;
    }

    /** Why the action does not apply to a row that stands so, or null if it may. */
    public @Nullable Skip against(ActionKind kind, Standing standing) {
        JobState page = standing.page();
        if (page == null) {
            return againstJob(kind, standing.state(), standing.leaseExpired());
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
                : againstJob(kind, job.state(), job.leaseExpired());
        if (skip != null) {
            return skip;
        }
        if (kind == ActionKind.CANCEL) {
            return job.pages().leased() > 0 && !queue.mapping().workersHonourCancel() ? Skip.LIVE_LEASE : null;
        }
        if (mayStillRun(job) || job.pages().leased() > 0) {
            return Skip.LIVE_LEASE;
        }
        return job.pages().cancelledLeft() > 0 ? Skip.CANCELLED_PAGES : null;
    }

    /** A job that was cancelled as it ran keeps its lease, since its worker takes a while to notice. */
    boolean mayStillRun(Seen job) {
        return queue.mapping().workersHonourCancel() && job.leaseAhead() && job.state() == cancelled(queue.jobs());
    }

    Move move(ActionKind kind, JobState state, boolean somePages) {
        if (kind != ActionKind.CANCEL) {
            return state == JobState.QUEUED || state == JobState.SCHEDULED ? Move.KEEP : Move.REVIVE;
        }
        if (!somePages) {
            return Move.CANCEL;
        }
        if (state == JobState.PARTIAL || state == JobState.FAILED || state == JobState.CANCELLED) {
            return Move.KEEP;
        }
        return queue.jobs().states().contains(JobState.PARTIAL) ? Move.PAUSE : Move.CANCEL;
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

    private @Nullable Skip againstJob(ActionKind kind, JobState state, boolean leaseExpired) {
        return switch (state) {
            case SCHEDULED, QUEUED -> kind == ActionKind.CANCEL ? null : Skip.ALREADY_QUEUED;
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
