package weir.ui.overview;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import weir.queue.Format;
import weir.queue.Reading;

/** Phrases that several parts of the Overview use. */
final class Wording {
    /** Less than this is the rhythm of polling, not an age worth a reader's attention. */
    private static final long WORTH_SAYING_SECONDS = 3;

    private Wording() {}

    /** Such as "42s ago", for something counted before the reading that carries it. */
    static Optional<String> age(Instant asOf, Reading reading) {
        double seconds = Duration.between(asOf, reading.at()).toMillis() / 1000.0;
        return seconds < WORTH_SAYING_SECONDS ? Optional.empty() : Optional.of(Format.duration(seconds) + " ago");
    }

    /** A percentage that never rounds some to none, or most to all. */
    static String share(long part, long whole) {
        double percent = 100.0 * part / Math.max(1, whole);
        if (part == 0 || part == whole) {
            return Math.round(percent) + "%";
        }
        return percent < 0.1
                ? String.format("<%.1f%%", 0.1)
                : percent > 99.9 ? String.format(">%.1f%%", 99.9) : String.format("%.1f%%", percent);
    }
}
