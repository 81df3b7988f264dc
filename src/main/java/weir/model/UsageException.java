package weir.model;

/** The user's input is wrong. The message is shown to them as it is, and says what is wrong and what to do. */
public class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UsageException(String sentence) {
        super(sentence);
    }

    public static void throwIf(boolean wrong, String sentence) {
        if (wrong) {
            throw new UsageException(sentence);
        }
    }
}
