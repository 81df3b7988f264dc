package weir.monitor.tracking;

import weir.model.JobState;

/** What happened to jobs between two counts. */
public record Movement(long arrived, long completed, long failed, long extraAttempts, long deleted) {
    public static final Movement NONE = of(0, 0, 0);

    public static Movement of(long arrived, long completed, long failed) {
        return new Movement(arrived, completed, failed, 0, 0);
    }

    /**
     * Compares two counts of one range of enqueue time. A job never leaves its range, so growth is arrivals, however
     * quickly they finished; and its attempt never falls, so a job that finishes again is counted under a new attempt.
     *
     * @param newlyFinished how many of the finished rows were written since the earlier count, or 0 if unknown
     */
    public static Movement between(Tally before, Tally after, long newlyFinished) {
        Tally change = after.minus(before);
        long growth = change.sum();
        long deleted = Math.max(0, -growth);
        // A retry or a purge can take as many rows out of a count as finish into it. Those that may have left are added
        // back, but only as far as newly written rows bear that out: workers also put jobs back without finishing them.
        long revived = change.gains(key -> key.state().isUnfinished() && key.isRetry());
        long conserved = change.sum(key -> key.state().isFinished()) + revived + deleted;
        long completed = Math.max(change.gains(key -> key.state().isFinished()), Math.min(newlyFinished, conserved));
        long extraAttempts = change.counts().entrySet().stream()
                .filter(entry -> entry.getKey().state().isFinished() && entry.getValue() > 0)
                .mapToLong(entry -> Math.max(0, entry.getKey().attempt() - 1) * entry.getValue())
                .sum();
        return new Movement(
                Math.max(0, growth),
                completed,
                change.gains(key -> key.state() == JobState.FAILED),
                extraAttempts,
                deleted);
    }

    public Movement plus(Movement other) {
        return new Movement(
                arrived + other.arrived,
                completed + other.completed,
                failed + other.failed,
                extraAttempts + other.extraAttempts,
                deleted + other.deleted);
    }
}
