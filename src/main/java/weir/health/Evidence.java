package weir.health;

import org.jspecify.annotations.Nullable;
import weir.queue.Format;

/**
 * One fact behind a finding.
 *
 * @param value for scripts: a number, a text, or null where Weir cannot see it
 * @param unit of the value: "s", "bytes", or empty
 * @param text the same for people
 */
public record Evidence(String label, @Nullable Object value, String unit, String text) {
    private static final String HIDDEN = "cannot see";

    static Evidence count(String label, long value) {
        return new Evidence(label, value, "", Format.count(value));
    }

    static Evidence text(String label, @Nullable Object value) {
        return new Evidence(label, value, "", value == null ? HIDDEN : value.toString());
    }

    static Evidence bytes(String label, long bytes) {
        return new Evidence(
                label,
                bytes,
                "bytes",
                bytes < 10_000_000 ? Format.count(bytes / 1000) + " kB" : Format.count(bytes / 1_000_000) + " MB");
    }

    static Evidence time(String label, @Nullable Double seconds) {
        return new Evidence(label, seconds, "s", seconds == null ? HIDDEN : Format.duration(seconds));
    }

    static Evidence ago(String label, @Nullable Double seconds) {
        return new Evidence(
                label, seconds, "s", seconds == null ? "none on record" : Format.duration(seconds) + " ago");
    }
}
