package weir.action.journal;

import org.jspecify.annotations.Nullable;

/**
 * One batch of an action, and what is known of its transaction.
 *
 * @param watermark lets an undo tell the server that took this commit from a copy made before it; null in a journal of
 *     format 1
 */
public record BatchCommit(
        int number,
        long transaction,
        int jobs,
        long pages,
        Fate fate,
        @Nullable CommitWatermark watermark) {
    public enum Fate {
        /** Written before COMMIT is sent. */
        PENDING,
        COMMITTED,
        ROLLED_BACK,
        /** The server no longer remembers the transaction, and all of its rows have changed again. */
        FORGOTTEN
    }

    public BatchCommit ended(Fate found) {
        return new BatchCommit(number, transaction, jobs, pages, found, watermark);
    }
}
