package weir.alert;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.model.UsageException;

/**
 * The alert rules that a maintainer has set for a queue.
 *
 * @param targetSeconds the wait that counts as late, with 0 for none; null to leave that to each Weir
 */
public record TeamRules(
        int version, List<AlertRule> rules, @Nullable Long targetSeconds) {
    private static final int VERSION = 1;

    public TeamRules {
        UsageException.throwIf(
                version != VERSION, "The team's rules are from a newer Weir. Upgrade Weir to follow them.");
        UsageException.throwIf(targetSeconds != null && targetSeconds < 0, "A target cannot be negative.");
        rules = AlertSettings.completed(Objects.requireNonNullElse(rules, List.of()));
    }

    public static TeamRules of(List<AlertRule> rules, @Nullable Duration target) {
        return new TeamRules(VERSION, rules, target == null ? null : target.toSeconds());
    }

    public @Nullable Duration target() {
        return targetSeconds == null ? null : Duration.ofSeconds(targetSeconds);
    }
}
