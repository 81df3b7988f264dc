package weir.alert;

import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLException;
import weir.model.UsageException;
import weir.store.JsonFiles;

/** Where alerts are posted, as Slack's JSON. Its URL is a secret: no message or text form here holds any of it. */
public final class Webhook {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final List<Duration> PAUSES =
            List.of(Duration.ofSeconds(2), Duration.ofSeconds(10), Duration.ofSeconds(45));
    private static final int MAX_URL = 2048;
    private static final int TOO_MANY_REQUESTS = 429;

    /** Later alerts wait behind one that is put off. */
    private static final Duration MAX_RETRY_AFTER = Duration.ofMinutes(10);

    private record Failure(String sentence, boolean temporary, Duration retryAfter) {}

    private final URI url;
    private final Duration timeout;
    private final List<Duration> pauses;

    Webhook(URI url, Duration timeout, List<Duration> pauses) {
        this.url = url;
        this.timeout = timeout;
        this.pauses = pauses;
    }

    public static Webhook parse(String typed) {
        try {
            URI url = new URI(typed.strip());
            if (url.getRawUserInfo() != null) {
                throw new UsageException("The webhook's URL has a user name in it, which Weir does not send.");
            }
            if (typed.length() <= MAX_URL
                    && url.getHost() != null
                    && url.getPort() <= 0xffff
                    && String.valueOf(url.getScheme()).matches("(?i)https?")) {
                return new Webhook(url, TIMEOUT, PAUSES);
            }
        } catch (URISyntaxException quotesTheSecret) {
            throw malformed();
        }
        throw malformed();
    }

    private static UsageException malformed() {
        return new UsageException(
                "The webhook must be a URL that starts with https:// or http://, has no spaces, and is at most 2,048 characters long.");
    }

    /** For the settings file and its editor only. */
    public String secretUrl() {
        return url.toString();
    }

    /** Tries once, and tells why it failed if it did. */
    public Optional<String> test(String queue) {
        try {
            return post("[" + queue + "] This is a test from Weir. Alerts will arrive here.")
                    .map(Failure::sentence);
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
            return Optional.of("The test was broken off.");
        }
    }

    /** Tries again, a few times, after a failure that may pass. Tells why it gave up if it did. */
    Optional<String> send(String text) throws InterruptedException {
        Optional<Failure> failure = post(text);
        for (Duration pause : pauses) {
            if (failure.filter(Failure::temporary).isPresent()) {
                Thread.sleep(
                        Collections.max(List.of(pause, failure.orElseThrow().retryAfter())));
                failure = post(text);
            }
        }
        return failure.map(Failure::sentence);
    }

    private Optional<Failure> post(String text) throws InterruptedException {
        // Slack reads <...> as links and mentions, and only these three as escapes.
        String escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
        HttpRequest request = HttpRequest.newBuilder(url)
                .timeout(timeout)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofByteArray(
                        JsonFiles.MAPPER.writeValueAsBytes(Map.of("text", escaped, "mrkdwn", false))))
                .build();
        HttpClient client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .followRedirects(HttpClient.Redirect.NEVER)
                .connectTimeout(timeout)
                .build();
        try {
            // The body is never read, so an endless one holds nothing up.
            HttpResponse<InputStream> response = client.send(request, HttpResponse.BodyHandlers.ofInputStream());
            response.body().close();
            int status = response.statusCode();
            String advice = status / 100 == 3 ? ", a redirect, which Weir does not follow. Give the final URL." : ".";
            return status / 100 == 2
                    ? Optional.empty()
                    : Optional.of(new Failure(
                            "The webhook answered " + status + advice,
                            status / 100 == 5 || status == TOO_MANY_REQUESTS,
                            response.headers()
                                    .firstValue("Retry-After")
                                    .map(Webhook::retryAfter)
                                    .orElse(Duration.ZERO)));
        } catch (IOException failure) {
            return Optional.of(new Failure(
                    switch (failure) {
                        case HttpTimeoutException _ -> "The webhook did not answer in time.";
                        case ConnectException _ -> "The webhook's server cannot be reached. Check its name and port.";
                        case SSLException _ -> "The webhook's server has no TLS certificate that Java trusts.";
                        default -> "The connection to the webhook broke.";
                    },
                    true,
                    Duration.ZERO));
        } finally {
            client.shutdownNow();
        }
    }

    /** The header holds seconds or a date. One that holds neither asks for nothing. */
    static Duration retryAfter(String header) {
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
