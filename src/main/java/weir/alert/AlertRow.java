package weir.alert;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.EnumUtils;
import org.jspecify.annotations.Nullable;
import weir.secrets.Secrets;

/**
 * An alert as it is stored. Times are epoch seconds.
 *
 * @param seen when a Weir last found it to hold
 * @param told 1 once its raising has gone to Slack, and 2 for its end
 */
record AlertRow(
        long id,
        String signal,
        String place,
        long raised,
        long seen,
        String sentence,
        @Nullable Long ended,
        boolean cleared,
        int told) {

    /** Empty for a rule that only a newer Weir knows. It masks, since an older Weir logged sentences as they were. */
    Optional<Alert> alert(Secrets secrets) {
        return Optional.ofNullable(EnumUtils.getEnum(AlertSignal.class, signal))
                .map(known -> new Alert(
                        id,
                        known,
                        place,
                        Instant.ofEpochSecond(raised),
                        secrets.mask(sentence),
                        ended == null ? null : Instant.ofEpochSecond(ended),
                        cleared));
    }

    String topic() {
        return signal + " " + place;
    }

    private long last() {
        return ended == null ? seen : ended;
    }

    /** Whether two Weirs' rows of one topic are about the same trouble. */
    boolean overlaps(AlertRow other) {
        return raised == other.raised
                || (ended == null && other.ended == null)
                || (raised < other.last() && other.raised < last());
    }

    /** With what another row of the same trouble knows. An end that was seen is final; otherwise the later word holds. */
    AlertRow with(AlertRow other) {
        boolean later = other.last() > last() || (other.last() == last() && other.ended != null);
        AlertRow outcome = (cleared == other.cleared ? later && !cleared : other.cleared) ? other : this;
        return new AlertRow(
                id,
                signal,
                place,
                raised,
                Math.max(seen, other.seen),
                sentence,
                outcome.ended,
                outcome.cleared,
                Math.min(Math.max(told, other.told), outcome.ended == null ? 1 : 2));
    }

    AlertRow numbered(long number) {
        return new AlertRow(number, signal, place, raised, seen, sentence, ended, cleared, told);
    }

    AlertRow untold() {
        return new AlertRow(id, signal, place, raised, seen, sentence, ended, cleared, 0);
    }

    /** Ended when it was last seen, if it is active. */
    AlertRow abandoned() {
        return new AlertRow(id, signal, place, raised, seen, sentence, last(), cleared, told);
    }

    Map<String, @Nullable Object> values() {
        Map<String, @Nullable Object> values = new HashMap<>(Map.of(
                "id",
                id,
                "signal",
                signal,
                "place",
                place,
                "raised",
                raised,
                "seen",
                seen,
                "sentence",
                sentence,
                "cleared",
                cleared ? 1 : 0,
                "told",
                told));
        values.put("ended", ended);
        return values;
    }
}
