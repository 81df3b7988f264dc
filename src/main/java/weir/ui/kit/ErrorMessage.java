package weir.ui.kit;

import org.slf4j.LoggerFactory;
import weir.model.DatabaseException;
import weir.model.ResourceShortage;
import weir.model.UsageException;
import weir.secrets.Secrets;

/** Something that went wrong, with the sentence to show for it. */
public record ErrorMessage(String sentence, Throwable cause) {
    private static final int MAX_DETAIL_LENGTH = 160;

    /** Gives the sentence for any failure. One that Weir did not foresee also goes to the log. */
    public static ErrorMessage of(Throwable cause) {
        String shortage = ResourceShortage.describe(cause);
        if (shortage != null) {
            return new ErrorMessage(shortage, cause);
        }
        if (cause instanceof UsageException || cause instanceof DatabaseException) {
            return new ErrorMessage(Secrets.hide(String.valueOf(cause.getMessage())), cause);
        }
        LoggerFactory.getLogger(ErrorMessage.class).error("The window met an unexpected failure", cause);
        String firstLine = Secrets.hide(cause.toString()).lines().findFirst().orElse("");
        return new ErrorMessage(
                "Weir failed unexpectedly: "
                        + (firstLine.length() > MAX_DETAIL_LENGTH
                                ? firstLine.substring(0, MAX_DETAIL_LENGTH) + "…"
                                : firstLine + ".")
                        + " Its log has the details; Help, About Weir says where.",
                cause);
    }

    public boolean is(DatabaseException.Kind kind) {
        return cause instanceof DatabaseException database && database.kind() == kind;
    }
}
