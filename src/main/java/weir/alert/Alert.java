package weir.alert;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import weir.model.Format;

/**
 * One time that a rule was broken.
 *
 * @param place such as "queue webhooks"; empty for all that is watched
 * @param sentence the evidence when it was raised
 * @param ended null while it lasts
 * @param cleared whether it was seen to end, and did not just stop being watched or have its rule switched off
 */
public record Alert(
        long id,
        AlertSignal signal,
        String place,
        Instant raised,
        String sentence,
        @Nullable Instant ended,
        boolean cleared) {

    public boolean isActive() {
        return ended == null;
    }

    /** Such as "Failing in queue webhooks". */
    public String title() {
        return signal.title() + (place.isEmpty() ? "" : " in " + place);
    }

    /** Such as "cleared after 3m". */
    public String outcome() {
        return ended == null
                ? "active"
                : (cleared ? "cleared after " : "no longer watched after ")
                        + Format.duration(
                                (double) Duration.between(raised, ended).toSeconds());
    }

    Alert ending(Instant at, boolean seen) {
        return new Alert(id, signal, place, raised, sentence, at, seen);
    }
}
