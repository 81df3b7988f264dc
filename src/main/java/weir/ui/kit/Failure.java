package weir.ui.kit;

import org.slf4j.LoggerFactory;
import weir.connect.DatabaseException;
import weir.connect.Secrets;
import weir.queue.Shortage;
import weir.queue.UsageException;

/** Something that went wrong, with the sentence to show for it. */
public record Failure(String sentence, Throwable cause) {
    private static final int LONGEST_GIST = 160;

    /** Words any failure. One that Weir did not foresee also goes to the log. */
    public static Failure of(Throwable cause) {
        String shortage = Shortage.describe(cause);
        if (shortage != null) {
            return new Failure(shortage, cause);
        }
        if (cause instanceof UsageException || cause instanceof DatabaseException) {
            return new Failure(Secrets.hide(String.valueOf(cause.getMessage())), cause);
        }
        LoggerFactory.getLogger(Failure.class).error("The window met an unexpected failure", cause);
        String gist = Secrets.hide(cause.toString()).lines().findFirst().orElse("");
        return new Failure(
                "Weir failed unexpectedly: "
                        + (gist.length() > LONGEST_GIST ? gist.substring(0, LONGEST_GIST) + "…" : gist + ".")
                        + " Its log has the details; Help, About Weir says where.",
                cause);
    }

    public boolean is(DatabaseException.Kind kind) {
        return cause instanceof DatabaseException database && database.kind() == kind;
    }
}
