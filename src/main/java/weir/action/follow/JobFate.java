package weir.action.follow;

import org.jspecify.annotations.Nullable;
import weir.action.journal.JobChange;
import weir.action.rules.PreviewedJob;

/** What has become of a job that an action left waiting. */
public enum JobFate {
    SUCCEEDED("succeeded"),
    /** For good, or with another attempt to come. */
    FAILED_AGAIN("failed again"),
    RUNNING("running"),
    WAITING("still waiting"),
    NOT_DUE("not due yet"),
    /** An undo or any other action of Weir's. */
    ACTED_ON_AGAIN("changed by a later action"),
    /** Its row does not show whether a worker ran it. */
    OTHER("cancelled, deleted or rescheduled by someone else");

    private final String words;

    JobFate(String words) {
        this.words = words;
    }

    /**
     * @param now null if its row is gone
     * @param deletesFinished workers delete a job that succeeds
     */
    static JobFate of(JobChange change, @Nullable PreviewedJob now, boolean deletesFinished) {
        if (now == null) {
            return deletesFinished ? SUCCEEDED : OTHER;
        }
        Long attemptThen = change.after().attempt();
        Long attemptNow = now.row().values().attempt();
        boolean wasTried = attemptThen != null && attemptNow != null && attemptNow > attemptThen;
        boolean untouched = now.row().version() == change.afterVersion();
        return switch (now.state()) {
            case DONE -> SUCCEEDED;
            case FAILED, PARTIAL -> FAILED_AGAIN;
            case RUNNING -> RUNNING;
            case QUEUED -> wasTried ? FAILED_AGAIN : WAITING;
            case SCHEDULED -> wasTried ? FAILED_AGAIN : untouched ? NOT_DUE : OTHER;
            case CANCELLED, OTHER -> OTHER;
        };
    }

    public String words() {
        return words;
    }
}
