package weir.mapping.detect;

import java.util.Map;

/**
 * Something that detection could not tell.
 *
 * @param stopsReading a number could be wrong until it is settled; otherwise it only keeps actions off
 * @param options those of {@code weir detect} that settle it; nothing if only the mapping file or the owner can
 * @param choices answers that settle it with one click, by the label of their button
 */
public record Doubt(boolean stopsReading, String sentence, String options, Map<String, Answers> choices) {
    /** The suggestion is the answers that the evidence leans to, if any. */
    static Doubt ofReading(String sentence, String options, Answers suggestion) {
        return suggestion.equals(Answers.NONE)
                ? new Doubt(true, sentence, options, Map.of())
                : new Doubt(
                        true,
                        sentence,
                        options + " (the evidence suggests " + suggestion.options() + ")",
                        Map.of("Confirm as shown", suggestion));
    }

    static Doubt ofWriting(String sentence, String options) {
        return ofWriting(sentence, options, Map.of());
    }

    static Doubt ofWriting(String sentence, String options, Map<String, Answers> choices) {
        return new Doubt(false, sentence, options, choices);
    }

    /** The sentence, with how to settle it on the command line. */
    public String withCure() {
        return options.isEmpty() ? sentence : sentence + " Settle it with " + options + ".";
    }
}
