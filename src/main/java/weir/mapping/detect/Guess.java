package weir.mapping.detect;

import weir.model.Worded;

/**
 * One part of a proposal, with how sure it is and why.
 *
 * @param why a sentence
 */
public record Guess<T>(T value, Certainty certainty, String why) {
    /** How far a guess can be relied on. */
    public enum Certainty implements Worded {
        SURE,
        /** Used unasked, since being wrong would make no number and no write wrong. */
        LIKELY,
        /** Only a suggestion, until someone confirms it. */
        UNSURE,
        CHOSEN
    }

    static <T> Guess<T> sure(T value, String why) {
        return new Guess<>(value, Certainty.SURE, why);
    }

    static <T> Guess<T> likely(T value, String why) {
        return new Guess<>(value, Certainty.LIKELY, why);
    }

    static <T> Guess<T> unsure(T value, String why) {
        return new Guess<>(value, Certainty.UNSURE, why);
    }

    static <T> Guess<T> chosen(T value) {
        return new Guess<>(value, Certainty.CHOSEN, "You chose this.");
    }

    public boolean isUnsure() {
        return certainty == Certainty.UNSURE;
    }
}
