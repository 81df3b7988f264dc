package weir.model;

import org.jspecify.annotations.Nullable;

/**
 * The PostgreSQL server being read.
 *
 * @param lagSeconds how far a standby is behind its primary; null on a primary, and where a standby cannot tell
 */
public record ServerStatus(
        int majorVersion, boolean standby, @Nullable Double lagSeconds) {
    private static final double FAR_BEHIND_SECONDS = 10;

    /** Whether it is a standby that lags too much for a verdict to be trusted. */
    public boolean isFarBehind() {
        return lagSeconds != null && lagSeconds > FAR_BEHIND_SECONDS;
    }

    public String describe() {
        String name = "PostgreSQL " + majorVersion;
        if (!standby) {
            return name + " primary";
        }
        if (lagSeconds == null) {
            return name + " standby, lag unknown";
        }
        return name + " standby, " + (lagSeconds == 0 ? "caught up" : Format.duration(lagSeconds) + " behind");
    }
}
