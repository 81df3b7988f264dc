package weir.action;

import java.util.List;
import java.util.Set;
import weir.connect.Sql;
import weir.connect.Transaction;
import weir.mapping.MappedQueue;
import weir.queue.UsageException;

/** Whether the table that a connection reaches is the one that an action wrote to, or descends from it. */
enum Lineage {
    /** The same server, restarted or not, or a standby or copy that has come that far. */
    SAME(""),
    OTHER_CLUSTER("this is another cluster"),
    RECREATED("the database or the table here was made anew, as by a restore"),
    DIVERGED("this server does not have its commit, so it is another server or a copy taken earlier"),
    UNKNOWN("nothing proves any longer that this is the server that deleted its jobs");

    private static final String NEWER =
            Sql.load(Lineage.class, "table-is-newer").text();

    private final String cause;

    Lineage(String cause) {
        this.cause = cause;
    }

    /** As far as the moment before that commit, whatever became of it.  */
    static Lineage before(Transaction transaction, MappedQueue queue, QueueId then, QueueId now, Commit commit) {
        if (!then.sharesTransactionsWith(now)) {
            return OTHER_CLUSTER;
        }
        if (then.oids() == null
                ? isNewer(transaction, queue, commit)
                : !then.oids().equals(now.oids())) {
            return RECREATED;
        }
        Watermark mark = commit.watermark();
        Lineage marked = mark == null ? UNKNOWN : mark.find(transaction);
        return marked == UNKNOWN && then.isSameRun(now) ? SAME : marked;
    }

    /** Up to and including a commit that is known to have happened. */
    static Lineage through(Transaction transaction, MappedQueue queue, QueueId then, QueueId now, Commit commit) {
        Lineage before = before(transaction, queue, then, now, commit);
        if (before.isRefuted()) {
            return before;
        }
        Set<String> status = Watermark.statuses(transaction, List.of(commit.transaction()));
        return Set.of("committed", "forgotten").containsAll(status) ? before : DIVERGED;
    }

    boolean isRefuted() {
        return this != SAME && this != UNKNOWN;
    }

    UsageException refusal(Intent earlier) {
        return new UsageException(
                "The action " + earlier.id() + " cannot be undone here: " + cause + ". It was taken on "
                        + earlier.queue().describe() + ", and an undo goes only to the server that took the action.");
    }

    private static boolean isNewer(Transaction transaction, MappedQueue queue, Commit commit) {
        return transaction
                .query(NEWER)
                .bind("table", queue.jobs().relation().sql())
                .bind("transaction", String.valueOf(commit.transaction()))
                .mapTo(Boolean.class)
                .one();
    }
}
