package weir.action.rules;

import weir.action.journal.JobChange;
import weir.action.journal.RowValues;
import weir.mapping.action.MappedSwitch;
import weir.mapping.action.MappedSwitch.Position;

/**
 * A pause or a resume of one named queue, as it was previewed. Plans and the journal are made for jobs, so there the
 * queue stands as one row: its state is "running" or "paused", and its ready time is the time of the pause.
 */
public record SwitchChange(MappedSwitch pauseSwitch, Position seen, boolean pause) {
    /** Keeps the audit from taking a queue named "17" for job 17. */
    private static final String KEY_PREFIX = "queue ";

    public static RowVersion row(Position position) {
        String state = position.isPaused() ? "paused" : "running";
        return new RowVersion(
                KEY_PREFIX + position.queue(),
                0,
                // A version of zero would say that a job was deleted. No transaction has the id 1.
                Math.max(1, position.version()),
                new RowValues(state, null, null, null, position.pausedAt(), null));
    }

    /** The named queue that a journalled pause or resume changed. */
    public static String queueOf(JobChange change) {
        return change.job().substring(KEY_PREFIX.length());
    }

    /** The name of its command, and its name in the journal. */
    public String word() {
        return pause ? "pause" : "resume";
    }
}
