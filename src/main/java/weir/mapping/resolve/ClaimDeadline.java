package weir.mapping.resolve;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a job's row tells of the worker that claimed it, as SQL that an action may rely on. A timeout that may have
 * begun before the claim tells nothing: it makes a job that waited long look stuck as soon as it starts. No row shows
 * whether a time such as updated_at was written by the claim or before it, so only the mapping can say.
 *
 * @param deadline when that worker may be taken for dead; null if no row tells, and NULL in a row that does not
 * @param unclaimed true of the rows that show that no worker has had them
 * @param columns the names of those that the deadline is read from or, with no deadline, that show a claim
 */
public record ClaimDeadline(@Nullable String deadline, String unclaimed, Set<String> columns) {
    public ClaimDeadline {
        columns = Set.copyOf(columns);
    }
}
