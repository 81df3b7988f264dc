package weir.model;

/** Something that the user gave is wrong. The message is a sentence for them, with the cause and the cure. */
public class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UsageException(String sentence) {
        super(sentence);
    }
}
