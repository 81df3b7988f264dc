package weir.alert;

import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import weir.http.Endpoint;
import weir.http.Refusal;
import weir.http.Requests;
import weir.model.Severity;
import weir.model.Spelling;
import weir.model.UsageException;

/**
 * Where some alerts go. Its URL and key are secrets: no message or text form here holds any of them.
 *
 * @param secretKey PagerDuty's routing key; empty for the other types
 * @param severity the least that it takes
 */
public record Route(RouteType type, Endpoint url, String secretKey, Severity severity, RouteFilter only) {
    public static final String PAGERDUTY_URL = "https://events.pagerduty.com/v2/enqueue";
    public static final List<Severity> SEVERITIES = List.of(Severity.WARNING, Severity.CRITICAL);

    /** A webhook that takes every alert. */
    public static Route slack(String url) {
        return parse(RouteType.SLACK, url, "", "", "");
    }

    /** From texts as a person gives them, where blank is the default. */
    public static Route parse(RouteType type, String url, String key, String severity, String only) {
        boolean pages = type == RouteType.PAGERDUTY;
        if (pages && !key.strip().matches("[A-Za-z0-9]{32}")) {
            throw new UsageException(
                    "PagerDuty's key must be the 32 letters and digits of an Events API v2" + " integration key.");
        }
        if (!pages && !key.isBlank()) {
            throw new UsageException("Only a PagerDuty route has a \"key\".");
        }
        return new Route(
                type,
                Endpoint.parse(
                        pages && url.isBlank() ? PAGERDUTY_URL : url, pages ? "PagerDuty's address" : type.receiver()),
                key.strip(),
                severity.isBlank()
                        ? Severity.WARNING
                        : Spelling.find(severity, SEVERITIES, Severity::word)
                                .orElseThrow(() ->
                                        new UsageException("A route's \"severity\" must be warning or critical.")),
                RouteFilter.parse(only));
    }

    boolean takes(AlertSubject subject, Alert alert) {
        return alert.signal().severity().compareTo(severity) >= 0 && only.takes(subject, alert);
    }

    /** Stands for the receiver in files that must hold no secret. Routes that differ only in what they take share it. */
    public String receiverId() {
        return UUID.nameUUIDFromBytes((type + " " + url.secretUrl() + " " + secretKey).getBytes(StandardCharsets.UTF_8))
                .toString();
    }

    /** Tries once, and tells why it failed if it did. PagerDuty gets an incident that is resolved at once. */
    public Optional<String> test(String queue) {
        try {
            for (String body : Payloads.test(type, queue)) {
                Optional<Refusal> refusal = send(Requests.USUAL, body, Instant.now());
                if (refusal.isPresent()) {
                    return Optional.of(type.receiver() + " " + refusal.get().reason());
                }
            }
            return Optional.empty();
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
            return Optional.of("The test was broken off.");
        }
    }

    Optional<Refusal> send(Requests requests, String body, Instant written) throws InterruptedException {
        return requests.post(url, Payloads.complete(this, body, written));
    }

    @Override
    public String toString() {
        return type.title() + " (" + (severity == Severity.CRITICAL ? "critical alerts" : "all alerts")
                + (only.names().isEmpty() ? "" : " of " + only.text()) + ")";
    }
}
