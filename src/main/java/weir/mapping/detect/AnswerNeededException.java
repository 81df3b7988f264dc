package weir.mapping.detect;

import weir.model.UsageException;

/** Detection needs an answer from the user. The message says which, and the wizard can ask for it. */
public final class AnswerNeededException extends UsageException {
    private static final long serialVersionUID = 1L;

    AnswerNeededException(String sentence) {
        super(sentence);
    }
}
