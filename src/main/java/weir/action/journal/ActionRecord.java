package weir.action.journal;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Who set out to do what, and why.
 *
 * @param at by the database's clock
 * @param who the account on the computer that ran Weir
 * @param role the account in the database
 * @param action the name of its command, such as "retry" or "undo"
 * @param undoes the id of the action that an undo takes back
 * @param previewed the jobs in the preview, whether to change or to skip
 * @param names the first few of those to change, as people know them
 */
public record ActionRecord(
        String id,
        Instant at,
        String who,
        String role,
        ActionPlace queue,
        String action,
        String target,
        String reason,
        @Nullable String undoes,
        int previewed,
        List<String> names) {

    private static final DateTimeFormatter SECOND = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss");

    /** Such as "Retry". */
    public String verb() {
        return verb(action);
    }

    /** What the window calls the action that has this command. */
    public static String verb(String action) {
        return switch (action) {
            case "requeue" -> "Start over";
            case "promote" -> "Run next";
            default -> StringUtils.capitalize(action.replace('-', ' '));
        };
    }

    /** A verb of two words would run into its target. */
    public static String title(String action, String target) {
        return verb(action) + (verb(action).contains(" ") ? ": " : " ") + target;
    }

    /** Such as "Retry page 34 of invoice-1.pdf (acme)". */
    public String title() {
        return title(action, target);
    }

    /** Whether it pauses or resumes a named queue. The undo of either is recorded as the other. */
    public boolean changesQueue() {
        return noun(action).equals("queue");
    }

    /** What the action with this command changes, and so counts. */
    public static String noun(String action) {
        return action.equals("pause") || action.equals("resume") ? "queue" : "job";
    }

    /** The target with its table, database and server. */
    public String wholeTarget() {
        return target + ", on " + queue.describe();
    }

    public String when(ZoneId zone) {
        return SECOND.format(at.atZone(zone));
    }

    /** Such as "dana (database login support)". */
    public String person() {
        return who + " (database login " + role + ")";
    }
}
