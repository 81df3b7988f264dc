package weir.model;

import java.util.Locale;

/** The one-word answer to "is this the usual burst or an incident?". {@link Headline} gives its evidence. */
public enum Verdict {
    IDLE,
    KEEPING_UP,
    FALLING_BEHIND,
    DRAINING,
    /** Work waits and nothing finishes. */
    STALLED,
    /** The outbox ages while the dispatcher publishes nothing. */
    HANDOFF_STUCK,
    /** Too many attempts fail. */
    FAILING,
    /** Work waits in one place, and workers take only that of others. */
    UNSERVED,
    /** Jobs wait longer than the target, or newer ones pass them. */
    LATE,
    /** Work waits by design. */
    PAUSED,
    /** Work waits behind a job that will not end by itself. */
    BLOCKED,
    /** The database cannot be read, or what has been seen of the queue is too little to tell. */
    NO_DATA;

    public String words() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
