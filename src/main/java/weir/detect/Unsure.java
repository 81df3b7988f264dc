package weir.detect;

import weir.queue.UsageException;

/** Detection needs an answer from the user. The message says which, and the wizard can ask for it. */
public final class Unsure extends UsageException {
    private static final long serialVersionUID = 1L;

    Unsure(String sentence) {
        super(sentence);
    }
}
