package weir.detect;

/**
 * Something that detection could not tell.
 *
 * @param stopsReading a number could be wrong until it is settled; otherwise it only keeps actions off
 * @param options those of {@code weir detect} that settle it; nothing if only the mapping file or the owner can
 * @param suggestion the answers that the evidence leans to, if any
 */
public record Doubt(boolean stopsReading, String sentence, String options, Answers suggestion) {
    static Doubt ofReading(String sentence, String options, Answers suggestion) {
        return new Doubt(true, sentence, options, suggestion);
    }

    static Doubt ofWriting(String sentence, String options) {
        return new Doubt(false, sentence, options, Answers.NONE);
    }

    /** The sentence, with how to settle it on the command line. */
    public String withCure() {
        if (options.isEmpty()) {
            return sentence;
        }
        return sentence + " Settle it with " + options
                + (suggestion.equals(Answers.NONE) ? "" : " (the evidence suggests " + suggestion.options() + ")")
                + ".";
    }
}
