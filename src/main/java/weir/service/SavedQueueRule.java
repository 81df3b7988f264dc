package weir.service;

import java.util.Objects;
import weir.db.saved.Profile;
import weir.db.saved.SavedConnections;
import weir.mapping.QueueConnection;
import weir.model.Delivery;
import weir.model.UsageException;

/** A saved connection's actions are enabled for the queue that it was saved with, and for no other. */
public final class SavedQueueRule {
    private SavedQueueRule() {}

    /** A connection that was saved for the whole table covers each of its named queues. */
    private static boolean keepsToNamedQueue(Profile saved, Profile used) {
        return saved.queue() == null || saved.queue().equals(used.queue());
    }

    /** A saved answer on delivery stands until the connection is edited. Dropping "poll" only makes Weir more careful. */
    private static boolean keepsDelivery(Profile saved, Profile used) {
        return saved.delivery() == null
                || saved.delivery() == used.delivery()
                || (saved.delivery() == Delivery.POLL && used.delivery() == null);
    }

    /** What was saved of the states and the zone decides which jobs an action takes, so it stands too. */
    private static boolean keepsAnswers(Profile saved, Profile used) {
        return used.answers().includes(saved.withDelivery(null).answers());
    }

    public static boolean covers(Profile saved, Profile used) {
        return saved.hasSameTarget(used) && keepsToNamedQueue(saved, used);
    }

    /**
     * The profile for the window: read-only if it has left the queue of the saved connection that it came from. It keeps
     * the saved answer on delivery, since actions can be switched on there afterwards.
     */
    public static Profile limit(Profile used, SavedConnections connections) {
        Profile saved = connections.resolve(used.name());
        return keepsDelivery(saved, used)
                ? used.withActions(used.actions() && covers(saved, used) && keepsAnswers(saved, used))
                : used.withDelivery(saved.delivery()).withActions(false);
    }

    /** Stores only whether actions are enabled: the open profile may carry options that were meant for one run. */
    public static void saveSwitch(Profile used, SavedConnections connections) {
        connections.update(
                used.name(),
                saved -> used.actions() && !covers(saved, used) ? saved : saved.withActions(used.actions()));
    }

    /** Refuses a command's options unless they spell out what is saved, or narrow it to a named queue. */
    static void require(QueueConnection connection, SavedConnections connections) {
        Profile used = connection.profile();
        Profile saved = connections.resolve(used.name());
        String option = null;
        if (!keepsToNamedQueue(saved, used)) {
            option = "--queue";
        } else if (!saved.hasSameTarget(saved.with(used.source().access()))) {
            option = "--ssh";
        } else if (!saved.hasSameTarget(used.withQueue(saved.table(), saved.mapping()))) {
            option = "--primary";
        } else if (!saved.hasSameTarget(used)) {
            try (QueueConnection enabled = QueueConnection.open(
                    used.withQueue(saved.table(), saved.mapping()).withNamedQueue(null))) {
                if (!Objects.equals(saved.mapping(), used.mapping())
                        && !enabled.queue().mapping().equals(connection.queue().mapping())) {
                    option = "--mapping";
                } else if (!enabled.queue().name().equals(connection.queue().name())) {
                    option = "--table";
                }
            }
        }
        if (option == null && saved.hasSameTarget(used) && !keepsAnswers(saved, used)) {
            option = "--state or --zone";
        }
        if (option != null) {
            throw new UsageException("Actions on \"" + saved.name()
                    + "\" are enabled only for the queue that it was saved with, and " + option
                    + " chooses another. Leave that out, or save the other queue with \"weir connections add\".");
        }
        if (!keepsDelivery(saved, used)) {
            throw new UsageException(
                    "\"" + saved.name() + "\" was saved with --delivery "
                            + Objects.requireNonNull(saved.delivery()).word()
                            + ", and an action cannot set that aside. Change it with \"weir connections edit\" if it is wrong.");
        }
    }
}
