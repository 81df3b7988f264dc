package weir.alert;

import java.time.Duration;
import java.time.Instant;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import weir.model.Format;
import weir.model.UsageException;
import weir.secrets.Secrets;

/**
 * What a person did about alerts. An acknowledgement says who has one in hand, and a silence holds back their sending.
 *
 * @param signal the name of an {@link AlertSignal}; null for a silence of every rule
 * @param place null for a silence of every place
 * @param since when the silence began, or when the acknowledged alert was raised
 * @param until when the silence ends, or when the alert was acknowledged
 * @param who the account on the computer that ran Weir
 * @param role the login that a team's store saw; null outside a team
 */
public record Response(
        boolean silences,
        @Nullable String signal,
        @Nullable String place,
        Instant since,
        Instant until,
        String who,
        @Nullable String role,
        String note) {
    public static final Duration LONGEST_SILENCE = Duration.ofDays(30);

    private static final int MAX_NOTE = 500;
    private static final int MAX_WHO = 200;

    public static Response acknowledging(Alert alert, Instant now, String note) {
        return mine(false, alert.signal().name(), alert.place(), alert.raised(), now, note);
    }

    /** A null signal or place stands for all. */
    public static Response silencing(
            @Nullable AlertSignal signal, @Nullable String place, Instant now, Duration length, String note) {
        UsageException.throwIf(
                length.toSeconds() < 1 || length.compareTo(LONGEST_SILENCE) > 0, "A silence lasts from 1s to 30d.");
        return mine(true, signal == null ? null : signal.name(), place, now, now.plus(length), note);
    }

    /** What ends this silence now. */
    public Response lifting(Instant now) {
        return mine(true, signal, place, since, now, "");
    }

    private static Response mine(
            boolean silences,
            @Nullable String signal,
            @Nullable String place,
            Instant since,
            Instant until,
            String typed) {
        String note =
                Secrets.known().mask(typed.replaceAll("[\\p{Cc}\\p{Z}]+", " ").strip());
        UsageException.throwIf(note.length() > MAX_NOTE, "A note may have " + MAX_NOTE + " characters at most.");
        return new Response(
                silences,
                signal,
                place,
                since,
                until,
                StringUtils.left(System.getProperty("user.name"), MAX_WHO),
                null,
                note);
    }

    boolean isAbout(Alert alert) {
        return (signal == null || signal.equals(alert.signal().name()))
                && (place == null || place.equals(alert.place()));
    }

    /** Such as "by dana as support: restarting the workers". */
    public String byline() {
        return Format.printable("by " + (role == null || role.equals(who) ? who : who + " as " + role)
                + (note.isEmpty() ? "" : ": " + note));
    }

    /** What a silence covers, such as "Failing in queue webhooks". */
    public String title() {
        AlertSignal known = EnumUtils.getEnum(AlertSignal.class, signal);
        String rule = signal == null ? "Every alert" : known == null ? signal : known.title();
        return Format.printable(rule + (place == null || place.isEmpty() ? "" : " in " + place));
    }
}
