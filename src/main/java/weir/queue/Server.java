package weir.queue;

import org.jspecify.annotations.Nullable;

/**
 * The PostgreSQL server being read.
 *
 * @param lagSeconds how far a standby is behind its primary; null on a primary, and where a standby cannot tell
 */
public record Server(
        int majorVersion, boolean standby, @Nullable Double lagSeconds) {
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
