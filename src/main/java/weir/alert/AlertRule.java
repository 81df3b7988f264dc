package weir.alert;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.model.UsageException;

/**
 * When a signal is an alert. The two hold times keep it from flapping.
 *
 * @param above in seconds, jobs or percent, as the signal has it
 * @param holdSeconds how long the signal must stay above that before the alert is raised
 * @param clearSeconds how long it must stay back within it before the alert clears
 */
public record AlertRule(AlertSignal signal, boolean enabled, double above, long holdSeconds, long clearSeconds) {
    private static final long MAX_HOLD_SECONDS = 86_400;

    public AlertRule {

        if (!(above >= 0)) {
            throw new UsageException("A limit cannot be negative.");
        }
        if (Math.min(holdSeconds, clearSeconds) < 0 || Math.max(holdSeconds, clearSeconds) > MAX_HOLD_SECONDS) {
            throw new UsageException("A hold time must be from 0s to 24h.");
        }
    }

    /** A key that a file leaves out takes its default, so that setting only a limit does not switch the rule off. */
    @JsonCreator
    static AlertRule read(
            @JsonProperty("signal") @Nullable AlertSignal signal,
            @JsonProperty("enabled") @Nullable Boolean enabled,
            @JsonProperty("above") @Nullable Double above,
            @JsonProperty("hold_seconds") @Nullable Long holdSeconds,
            @JsonProperty("clear_seconds") @Nullable Long clearSeconds) {
        if (signal == null) {
            throw new UsageException("Each rule must name its signal.");
        }
        AlertRule usual = signal.usual();
        return new AlertRule(
                signal,
                Objects.requireNonNullElse(enabled, usual.enabled),
                Objects.requireNonNullElse(above, usual.above),
                Objects.requireNonNullElse(holdSeconds, usual.holdSeconds),
                Objects.requireNonNullElse(clearSeconds, usual.clearSeconds));
    }
}
