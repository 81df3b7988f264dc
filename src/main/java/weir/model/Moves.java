package weir.model;

/**
 * How many times jobs made each move.
 *
 * @param arrived a new job became claimable for the first time
 * @param started a worker took a job
 * @param succeeded a worker ended it well, whether its row stays or is deleted
 * @param failed a worker ended it for good, or paused it as partial
 * @param backedOff an attempt failed, and the job will be tried again
 * @param returned a job that had ended, backed off or been held is claimable again
 * @param removed it left with no worker's doing: a cancel, an undo, a hold or an outside delete
 * @param extraAttempts the attempts beyond their first that the completed jobs took
 */
public record Moves(
        long arrived,
        long started,
        long succeeded,
        long failed,
        long backedOff,
        long returned,
        long removed,
        long extraAttempts) {
    public static final Moves NONE = of(0, 0, 0);

    /** Of jobs that each took one attempt. */
    public static Moves of(long arrived, long succeeded, long failed) {
        return new Moves(arrived, succeeded + failed, succeeded, failed, 0, 0, 0, 0);
    }

    /** The jobs that a worker ended. A removal is never one. */
    public long completed() {
        return succeeded + failed;
    }

    public long attemptsEnded() {
        return completed() + backedOff;
    }

    public long attemptsFailed() {
        return failed + backedOff;
    }

    public Moves plus(Moves other) {
        return add(other, 1);
    }

    public Moves minus(Moves other) {
        return add(other, -1);
    }

    private Moves add(Moves other, int sign) {
        return new Moves(
                arrived + sign * other.arrived,
                started + sign * other.started,
                succeeded + sign * other.succeeded,
                failed + sign * other.failed,
                backedOff + sign * other.backedOff,
                returned + sign * other.returned,
                removed + sign * other.removed,
                extraAttempts + sign * other.extraAttempts);
    }
}
