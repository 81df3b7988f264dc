package weir.model;

import java.time.Instant;

/** Times as seconds since 1970, the form in which waits are worked out. */
public final class EpochSeconds {
    private EpochSeconds() {}

    public static double seconds(Instant time) {
        return time.toEpochMilli() / 1000.0;
    }

    public static Instant instant(double seconds) {
        return Instant.ofEpochMilli(Math.round(seconds * 1000));
    }
}
