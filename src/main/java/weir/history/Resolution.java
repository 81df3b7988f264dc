package weir.history;

import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.stream.Stream;

/** The lengths of bucket that are stored. Each is rolled up from the one before, and starts on its multiples in UTC. */
public enum Resolution {
    SECOND(1, 1),
    TEN_SECONDS(10, 31),
    MINUTE(60, 45),
    /** Every zone's days and hours start on one of these. */
    FIVE_MINUTES(300, 400),
    HOUR(3600, 400);

    private final int seconds;
    private final int days;

    Resolution(int seconds, int days) {
        this.seconds = seconds;
        this.days = days;
    }

    /** The finest that still reaches back to {@code from} and has no more buckets than that, from ten seconds up. */
    public static Resolution finest(Instant from, Instant to, Instant now, int maxBuckets) {
        return Stream.of(TEN_SECONDS, MINUTE, FIVE_MINUTES)
                .filter(resolution -> !from.isBefore(now.minus(resolution.kept()))
                        && Duration.between(from, to).toSeconds() <= (long) maxBuckets * resolution.seconds)
                .findFirst()
                .orElse(HOUR);
    }

    public int seconds() {
        return seconds;
    }

    public Duration kept() {
        return Duration.ofDays(days);
    }

    /** The start of the bucket that holds that epoch second. */
    long floor(long second) {
        return Math.floorDiv(second, seconds) * seconds;
    }

    String table() {
        return "by_" + name().toLowerCase(Locale.ROOT);
    }
}
