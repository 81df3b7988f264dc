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
 * @param action retry, requeue, cancel or undo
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
        return StringUtils.capitalize(action);
    }

    /** Such as "Retry page 34 of invoice-1.pdf (acme)". */
    public String title() {
        return verb() + " " + target;
    }

    /** The target with its table, database and server. */
    public String wholeTarget() {
        return target + ", on " + queue.describe();
    }

    public String when(ZoneId zone) {
        return SECOND.format(at.atZone(zone));
    }

    /** Such as "dana as support". */
    public String person() {
        return who + " as " + role;
    }
}
