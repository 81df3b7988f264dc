package weir.db.saved;

/** A saved connection's actions are enabled for the queue that it was saved with, and for no other. */
public final class EnabledQueue {
    private EnabledQueue() {}

    /** Whether a named queue is the saved one or, where none was saved, part of the table. */
    public static boolean keepsToNamedQueue(Profile saved, Profile used) {
        return saved.queue() == null || saved.queue().equals(used.queue());
    }

    public static boolean covers(Profile saved, Profile used) {
        return saved.isSameQueue(used) && keepsToNamedQueue(saved, used);
    }

    /** The profile, made read-only if it has left the queue of the saved connection that it came from. */
    public static Profile limit(Profile used, SavedConnections connections) {
        return used.withActions(used.actions() && covers(connections.resolve(used.name()), used));
    }
}
