package weir.mapping.detect;

import java.util.Map;

/**
 * Something that detection could not tell.
 *
 * @param options those of {@code weir detect} that settle it; nothing if only the mapping file or the owner can
 * @param choices answers that settle it with one click, by the label of their button
 */
public record Doubt(Stops stops, String sentence, String options, Map<String, Answers> choices) {
    /** What must wait until the doubt is settled. */
    public enum Stops {
        /** A number could be wrong. */
        READING,
        ACTIONS,
        /** Retry and requeue. */
        RETRY,
        CANCEL
    }

    /** The suggestion is the answers that the evidence leans to, if any. */
    static Doubt ofReading(String sentence, String options, Answers suggestion) {
        return suggestion.equals(Answers.NONE)
                ? new Doubt(Stops.READING, sentence, options, Map.of())
                : new Doubt(
                        Stops.READING,
                        sentence,
                        options + " (the evidence suggests " + suggestion.options() + ")",
                        Map.of("Confirm as shown", suggestion));
    }

    static Doubt ofWriting(String sentence, String options) {
        return ofWriting(sentence, options, Map.of());
    }

    static Doubt ofWriting(String sentence, String options, Map<String, Answers> choices) {
        return new Doubt(Stops.ACTIONS, sentence, options, choices);
    }

    /** The same doubt, which keeps only one action off. The others, and so an undo, can go ahead. */
    Doubt only(Stops action) {
        return new Doubt(action, sentence, options, choices);
    }

    /** A sentence that names the actions that stay off until it is settled. */
    public String consequence() {
        return switch (stops) {
            case READING -> "";
            case ACTIONS -> "Actions stay off. ";
            case RETRY -> "Retry and requeue stay off. ";
            case CANCEL -> "Cancel stays off. ";
        };
    }

    public boolean stopsReading() {
        return stops == Stops.READING;
    }

    /** The sentence, with how to settle it on the command line. */
    public String withCure() {
        if (options.isEmpty()) {
            return sentence;
        }
        // Every command takes --delivery.
        boolean anyCommand = stopsReading() || options.startsWith("--delivery");
        return sentence + (anyCommand ? " Settle it with " : " Give \"weir detect\" ") + options + ".";
    }
}
