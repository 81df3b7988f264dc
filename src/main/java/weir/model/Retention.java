package weir.model;

/**
 * Which rows a queue's workers remove. Counts and rates must allow for both habits.
 *
 * @param deletesFinished a job's row is deleted when it succeeds
 * @param reinsertsOnFailure a failed attempt deletes its row and inserts it again, which is no new job
 */
public record Retention(boolean deletesFinished, boolean reinsertsOnFailure) {
    public boolean keepsEveryRow() {
        return !deletesFinished && !reinsertsOnFailure;
    }
}
