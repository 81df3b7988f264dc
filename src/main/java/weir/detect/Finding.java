package weir.detect;

import java.util.Locale;

/**
 * One part of a proposal, with how sure it is and why.
 *
 * @param why a sentence
 */
public record Finding<T>(T value, Certainty certainty, String why) {
    /** How far a finding can be relied on. */
    public enum Certainty {
        SURE,
        /** Used unasked, since being wrong would make no number and no write wrong. */
        LIKELY,
        /** Only a suggestion, until someone confirms it. */
        UNSURE,
        CHOSEN;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static <T> Finding<T> sure(T value, String why) {
        return new Finding<>(value, Certainty.SURE, why);
    }

    static <T> Finding<T> likely(T value, String why) {
        return new Finding<>(value, Certainty.LIKELY, why);
    }

    static <T> Finding<T> unsure(T value, String why) {
        return new Finding<>(value, Certainty.UNSURE, why);
    }

    static <T> Finding<T> chosen(T value) {
        return new Finding<>(value, Certainty.CHOSEN, "You chose this.");
    }

    public boolean isUnsure() {
        return certainty == Certainty.UNSURE;
    }
}
