package weir.http;

import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Collections;
import java.util.List;

/**
 * Why a request was not taken.
 *
 * @param reason what follows the receiver's name in a sentence, such as "answered 503."
 * @param temporary whether the same request may be taken later
 * @param retryAfter the pause that the receiver asked for, or zero
 */
public record Refusal(String reason, boolean temporary, Duration retryAfter) {
    /** Later requests wait behind one that is put off. */
    private static final Duration MAX_RETRY_AFTER = Duration.ofMinutes(10);

    static Refusal passing(String reason) {
        return new Refusal(reason, true, Duration.ZERO);
    }

    static Refusal ofAnswer(int status, String retryAfter) {
        if (status == 407) {
            return passing("is behind a proxy that refused the login. Give it as http://USER:PASSWORD@HOST:PORT.");
        }
        String advice = status / 100 == 3 ? ", a redirect, which Weir does not follow. Give the final URL." : ".";
        return new Refusal(
                "answered " + status + advice, status / 100 == 5 || status == 408 || status == 429, pause(retryAfter));
    }

    /** The header holds seconds or a date. One that holds neither asks for nothing. */
    static Duration pause(String header) {
        try {
            Duration asked = header.matches("\\d{1,18}")
                    ? Duration.ofSeconds(Long.parseLong(header))
                    : Duration.between(
                            Instant.now(), DateTimeFormatter.RFC_1123_DATE_TIME.parse(header, Instant::from));
            return Collections.min(List.of(asked, MAX_RETRY_AFTER));
        } catch (DateTimeParseException neither) {
            return Duration.ZERO;
        }
    }
}
