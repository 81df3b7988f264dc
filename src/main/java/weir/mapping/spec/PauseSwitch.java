package weir.mapping.spec;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.model.UsageException;

/**
 * The table in which a library notes that a named queue is paused. It is in the schema of the jobs table.
 *
 * @param queue the column with the queue's name
 * @param pausedAt the column with the time of the pause, which is NULL while the queue runs
 * @param rowPerPause only a paused queue has a row
 * @param touch more columns that a pause or a resume sets
 * @param say a sentence for the preview of a pause
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public record PauseSwitch(
        String table,
        String queue,
        String pausedAt,
        boolean rowPerPause,
        @Nullable Map<String, SqlFragment> touch,
        ActionsMapping.@Nullable Notice notifies,
        @Nullable String say) {
    public PauseSwitch {
        if (table == null || queue == null || pausedAt == null) {
            throw new UsageException("\"pause_switch\" needs a \"table\", a \"queue\" and a \"paused_at\".");
        }
        ActionsMapping.requireValues(touch);
        touch = Unmodifiable.mapOrNull(touch);
    }
}
