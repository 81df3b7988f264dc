package weir.alert;

import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A queue's acknowledgements and silences, the newest first. */
public record Responses(List<Response> all) {
    public static final Responses NONE = new Responses(List.of());

    /** Two Weirs that are each on their own raise one alert up to this far apart. */
    private static final int SAME_ALERT_SECONDS = 10;

    /** That of the first person to acknowledge the alert. */
    public Optional<Response> acknowledgementOf(Alert alert) {
        return all.reversed().stream()
                .filter(response -> !response.silences() && response.isAbout(alert))
                .filter(response -> response.since().isAfter(alert.raised().minusSeconds(SAME_ALERT_SECONDS))
                        && !response.until().isBefore(alert.raised())
                        && (alert.ended() == null || !response.since().isAfter(alert.ended())))
                .findFirst();
    }

    /** A later silence of the same rule and place replaces an earlier one, which is also how one is lifted. */
    private Stream<Response> latestSilences() {
        Set<List<String>> seen = new HashSet<>();
        return all.stream().filter(each -> each.silences() && seen.add(Arrays.asList(each.signal(), each.place())));
    }

    public List<Response> silencesAt(Instant now) {
        return latestSilences().filter(silence -> silence.until().isAfter(now)).toList();
    }

    /**
     * The silence that holds the alert back for longest. An alert that has ended counts only if it began and ended in
     * one, since whoever heard of its raising must hear of its end.
     */
    public Optional<Response> silenceOf(Alert alert, Instant now) {
        return latestSilences()
                .filter(silence -> silence.isAbout(alert))
                .filter(silence -> alert.ended() == null
                        ? silence.until().isAfter(now)
                        : silence.since().isBefore(alert.raised())
                                && silence.until().isAfter(alert.ended()))
                .max(Comparator.comparing(Response::until));
    }
}
