package weir.model;

import java.time.Instant;

/** Converts between instants and seconds since 1970, the form in which waits are calculated. */
public final class EpochSeconds {
    private EpochSeconds() {}

    public static double seconds(Instant time) {
        return time.toEpochMilli() / 1000.0;
    }

    public static Instant instant(double seconds) {
        return Instant.ofEpochMilli(Math.round(seconds * 1000));
    }
}
