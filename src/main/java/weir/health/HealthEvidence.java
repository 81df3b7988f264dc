package weir.health;

import org.jspecify.annotations.Nullable;
import weir.model.Format;

/**
 * One fact behind a finding.
 *
 * @param value for scripts: a number, a text, or null where Weir cannot see it
 * @param unit of the value: "s", "bytes", or empty
 * @param text the same for people
 */
public record HealthEvidence(String label, @Nullable Object value, String unit, String text) {
    private static final String HIDDEN = "cannot see";

    static HealthEvidence count(String label, long value) {
        return new HealthEvidence(label, value, "", Format.count(value));
    }

    static HealthEvidence text(String label, @Nullable Object value) {
        return new HealthEvidence(label, value, "", value == null ? HIDDEN : value.toString());
    }

    static HealthEvidence bytes(String label, long bytes) {
        return new HealthEvidence(
                label,
                bytes,
                "bytes",
                bytes < 10_000_000 ? Format.count(bytes / 1000) + " kB" : Format.count(bytes / 1_000_000) + " MB");
    }

    static HealthEvidence time(String label, @Nullable Double seconds) {
        return new HealthEvidence(label, seconds, "s", seconds == null ? HIDDEN : Format.duration(seconds));
    }

    static HealthEvidence ago(String label, @Nullable Double seconds) {
        return new HealthEvidence(
                label, seconds, "s", seconds == null ? "none on record" : Format.duration(seconds) + " ago");
    }
}
