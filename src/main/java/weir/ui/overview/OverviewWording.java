package weir.ui.overview;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import weir.model.Format;
import weir.model.JobState;
import weir.model.Reading;

/** Phrases that several parts of the Overview use. */
final class OverviewWording {
    /** A smaller age is just the polling interval, and is not shown. */
    private static final long MIN_AGE_SECONDS = 3;

    private OverviewWording() {}

    static String definition(JobState state) {
        return switch (state) {
            case SCHEDULED ->
                "Jobs whose ready time is still to come, or that are held back. Those that have had an attempt are"
                        + " backing off; the others, such as reminders, have never been due.";
            case QUEUED -> "Jobs that a worker could claim now.";
            case RUNNING ->
                "Jobs that a worker has claimed. One that is past its lease, timeout or heartbeat has probably lost its"
                        + " worker, and counts in the backlog.";
            case PARTIAL -> "Documents paused with some pages unfinished. They wait for someone to retry them.";
            case DONE -> "Jobs that finished well and are still in the table.";
            case FAILED -> "Jobs that ended as failed and are still in the table.";
            case CANCELLED -> "Jobs that were cancelled and are still in the table.";
            case OTHER -> "Rows that are in none of the other states.";
        };
    }

    /** Such as "42s ago", for something counted before the reading that carries it. */
    static Optional<String> age(Instant asOf, Reading reading) {
        double seconds = Duration.between(asOf, reading.at()).toMillis() / 1000.0;
        return seconds < MIN_AGE_SECONDS ? Optional.empty() : Optional.of(Format.duration(seconds) + " ago");
    }

    /** A percentage that never rounds some to none, or most to all. */
    static String share(long part, long whole) {
        double percent = 100.0 * part / Math.max(1, whole);
        if (part == 0 || part == whole) {
            return Math.round(percent) + "%";
        }
        if (percent < 0.1) {
            return String.format("<%.1f%%", 0.1);
        }
        return percent > 99.9 ? String.format(">%.1f%%", 99.9) : String.format("%.1f%%", percent);
    }
}
