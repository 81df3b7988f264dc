package weir.action.journal;

import java.util.List;
import java.util.Set;
import weir.db.Transaction;
import weir.mapping.resolve.MappedQueue;
import weir.model.UsageException;
import weir.sql.Sql;

/** Whether the table that a connection reaches is the one that an action wrote to, or descends from it. */
public enum ServerLineage {
    /** The same server, restarted or not, or a standby or copy that has come that far. */
    SAME(""),
    OTHER_CLUSTER("this is another cluster"),
    RECREATED("the database or the table here was made anew, as by a restore"),
    DIVERGED("this server does not have its commit, so it is another server or a copy taken earlier"),
    UNKNOWN("nothing proves any longer that this is the server that it changed");

    private static final Sql NEWER = Sql.load(ServerLineage.class, "table-is-newer");

    private final String cause;

    ServerLineage(String cause) {
        this.cause = cause;
    }

    /** Whether this server's past includes the moment just before that commit, whatever became of it. */
    public static ServerLineage before(
            Transaction transaction, MappedQueue queue, ActionPlace then, ActionPlace now, BatchCommit commit) {
        if (!then.sharesTransactionsWith(now)) {
            return OTHER_CLUSTER;
        }
        // Format 1 recorded no oids.
        boolean recreated = then.oids() == null
                ? isNewer(transaction, queue, commit)
                : !then.oids().equals(now.oids());
        if (recreated) {
            return RECREATED;
        }
        CommitWatermark mark = commit.watermark();
        ServerLineage marked = mark == null ? UNKNOWN : mark.find(transaction);
        return marked == UNKNOWN && then.isSameRun(now) ? SAME : marked;
    }

    /** Whether this server's past includes a commit that is known to have happened. */
    public static ServerLineage through(
            Transaction transaction, MappedQueue queue, ActionPlace then, ActionPlace now, BatchCommit commit) {
        ServerLineage before = before(transaction, queue, then, now, commit);
        if (before.isRefuted()) {
            return before;
        }
        Set<String> status = CommitWatermark.statuses(transaction, List.of(commit.transaction()));
        return Set.of("committed", "forgotten").containsAll(status) ? before : DIVERGED;
    }

    public boolean isRefuted() {
        return this != SAME && this != UNKNOWN;
    }

    public UsageException refusal(ActionRecord earlier) {
        return new UsageException(
                "The action " + earlier.id() + " cannot be undone here: " + cause + ". It was taken on "
                        + earlier.queue().describe() + ", and an undo goes only to the server that took the action.");
    }

    private static boolean isNewer(Transaction transaction, MappedQueue queue, BatchCommit commit) {
        return transaction
                .query(NEWER)
                .bind("table", queue.jobs().relation().sql())
                .bind("transaction", String.valueOf(commit.transaction()))
                .mapTo(Boolean.class)
                .one();
    }
}
