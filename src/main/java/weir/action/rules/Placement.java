package weir.action.rules;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Where Hold or Run next puts a waiting job. The preview fixes it, so that what is written is what was shown.
 *
 * @param priority null to keep the job's own
 */
public record Placement(Instant readyAt, @Nullable Long priority) {}
