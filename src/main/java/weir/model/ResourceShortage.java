package weir.model;

import java.io.IOException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gives the message for a failure that was caused by this computer running out of memory or disk space. */
public final class ResourceShortage {
    private static final Pattern DISK_FULL =
            Pattern.compile("(?i)no space left|not enough space|disk quota|disk is full");

    private ResourceShortage() {}

    /** Null for any other failure, and for a {@link UsageException}, which already has a message for the user. */
    public static @Nullable String describe(Throwable failure) {
        for (Throwable cause = failure; cause != null && !(cause instanceof UsageException); cause = cause.getCause()) {
            if (cause instanceof OutOfMemoryError) {
                return "Weir ran out of memory, of which Java allows it "
                        + (Runtime.getRuntime().maxMemory() >> 20)
                        + " MB. Take on fewer jobs at once, or raise -Xmx. If an action was under way, the audit shows how far it came.";
            }
            if (cause instanceof IOException
                    && DISK_FULL.matcher(String.valueOf(cause.getMessage())).find()) {
                return "This computer's disk is full. Free some space, and try again.";
            }
        }
        return null;
    }
}
