package weir.action.rules;

/** What is written to one row. */
public enum Move {
    /** Queued and claimable now. */
    REVIVE,
    CANCEL,
    /** Partial, so that no worker completes a job that lacks a page. */
    PAUSE,
    /** Only the job's pages change. Its row is still written, so that it fences them as it does for workers. */
    KEEP,
    /** The values that the journal holds from before an action. */
    RESTORE,
    /** A cancel where the queue keeps no cancelled jobs. The journal keeps the whole row. */
    DELETE,
    /** The undo of that. */
    REINSERT
}
