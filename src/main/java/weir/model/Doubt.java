package weir.model;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Something that detection could not tell.
 *
 * @param options those of {@code weir detect} that settle it; nothing if only the mapping file or the owner can
 * @param choices answers that settle it with one click, by the label of their button, the likeliest first
 * @param column the column or table that it is about, if it could change a count
 * @param value the state's value that it is about, if any
 * @param touches the states whose counts it could change; none if it bears only on writes
 */
public record Doubt(
        Stops stops,
        String sentence,
        String options,
        Map<String, Answers> choices,
        @Nullable String column,
        @Nullable String value,
        Set<JobState> touches) {
    /** What must wait until the doubt is settled. */
    public enum Stops {
        /** There is no mapping without the answer. */
        READING,
        /** Weir counts by a guess, which neither a file nor an action may rely on. */
        SAVING,
        ACTIONS,
        /** Retry and requeue. */
        RETRY,
        CANCEL,
        /** Counts are only marked. */
        NOTHING
    }

    private Doubt(Stops stops, String sentence, String options, Map<String, Answers> choices) {
        this(stops, sentence, options, choices, null, null, Set.of());
    }

    /** One that could change the counts of those states, and that each of the choices settles. */
    public static Doubt ofCounts(
            String sentence,
            String options,
            Map<String, Answers> choices,
            @Nullable String column,
            @Nullable String value,
            Set<JobState> touches) {
        return new Doubt(Stops.NOTHING, sentence, options, choices, column, value, touches);
    }

    /** The suggestion is the answers that the evidence leans to, if any. */
    public static Doubt ofReading(String sentence, String options, Answers suggestion) {
        return suggestion.equals(Answers.NONE)
                ? new Doubt(Stops.READING, sentence, options, Map.of())
                : new Doubt(
                        Stops.READING,
                        sentence,
                        options + " (the evidence suggests " + suggestion.options() + ")",
                        Map.of("Confirm as shown", suggestion));
    }

    public static Doubt ofWriting(String sentence, String options) {
        return ofWriting(sentence, options, Map.of());
    }

    public static Doubt ofWriting(String sentence, String options, Map<String, Answers> choices) {
        return new Doubt(Stops.ACTIONS, sentence, options, choices);
    }

    /** The same doubt, which stops only that. If it is one action, the others, and so an undo, can go ahead. */
    public Doubt only(Stops stopped) {
        return new Doubt(stopped, sentence, options, choices, column, value, touches);
    }

    /** A sentence that names the actions that stay off until it is settled. */
    public String consequence() {
        return switch (stops) {
            case READING, SAVING, NOTHING -> "";
            case ACTIONS -> "Actions stay off. ";
            case RETRY -> "Retry and requeue stay off. ";
            case CANCEL -> "Cancel stays off. ";
        };
    }

    public boolean stopsSaving() {
        return stops == Stops.READING || stops == Stops.SAVING;
    }

    /** The sentence, with how to settle it on the command line. */
    public String withCure() {
        if (options.isEmpty()) {
            return sentence;
        }
        boolean anyCommand = stopsSaving() || options.matches("(?s)--(delivery|state|zone) .*");
        return sentence + (anyCommand ? " Settle it with " : " Give \"weir detect\" ") + options + ".";
    }
}
