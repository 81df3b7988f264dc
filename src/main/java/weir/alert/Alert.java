package weir.alert;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import weir.model.Format;

/**
 * One time that a rule was broken.
 *
 * @param sentence the evidence when it was raised
 * @param ended null while it lasts
 * @param cleared whether it was seen to end, and did not just stop being watched or have its rule switched off
 */
public record Alert(
        long id,
        AlertSignal signal,
        Instant raised,
        String sentence,
        @Nullable Instant ended,
        boolean cleared) {

    public boolean isActive() {
        return ended == null;
    }

    /** Such as "cleared after 3m". */
    public String outcome() {
        return ended == null
                ? "active"
                : (cleared ? "cleared after " : "no longer watched after ")
                        + Format.duration(
                                (double) Duration.between(raised, ended).toSeconds());
    }

    /** Its latest news, on one line. */
    public String news() {
        return isActive()
                ? "ALERT " + signal.title() + ": " + sentence
                : "OVER " + signal.title() + ": " + outcome() + ".";
    }

    Alert ending(Instant at, boolean seen) {
        return new Alert(id, signal, raised, sentence, at, seen);
    }
}
