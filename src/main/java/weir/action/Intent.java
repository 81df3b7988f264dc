package weir.action;

import java.time.Instant;
import java.util.List;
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
public record Intent(
        String id,
        Instant at,
        String who,
        String role,
        QueueId queue,
        String action,
        String target,
        String reason,
        @Nullable String undoes,
        int previewed,
        List<String> names) {}
