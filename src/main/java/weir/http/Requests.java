package weir.http;

import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import java.util.function.Function;
import javax.net.ssl.SSLException;
import weir.model.UsageException;

/** Makes one attempt at a request, and tells why it was not taken if it was not. */
public record Requests(Duration timeout, Function<URI, Optional<URI>> proxies) {
    public static final Requests USUAL = new Requests(Duration.ofSeconds(10), new Proxies(System.getenv())::of);

    static {
        // Java would otherwise keep a proxy's password from it whenever the URL is https.
        System.getProperties().putIfAbsent("jdk.http.auth.tunneling.disabledSchemes", "");
    }

    public Optional<Refusal> post(Endpoint to, String json) throws InterruptedException {
        return send(
                to,
                HttpRequest.newBuilder()
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(json)));
    }

    Optional<Refusal> get(Endpoint to) throws InterruptedException {
        return send(to, HttpRequest.newBuilder());
    }

    private Optional<Refusal> send(Endpoint to, HttpRequest.Builder request) throws InterruptedException {
        Optional<URI> proxy;
        try {
            proxy = proxies.apply(to.secretUrl());
        } catch (UsageException wrong) {
            return Optional.of(Refusal.passing("was not tried. " + wrong.getMessage()));
        }
        HttpClient.Builder builder = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .followRedirects(HttpClient.Redirect.NEVER)
                .connectTimeout(timeout);
        proxy.ifPresent(at -> builder.proxy(ProxySelector.of(new InetSocketAddress(at.getHost(), at.getPort()))));
        proxy.map(URI::getUserInfo)
                .map(login -> Base64.getEncoder().encodeToString(login.getBytes(StandardCharsets.UTF_8)))
                .ifPresent(login -> request.header("Proxy-Authorization", "Basic " + login));
        request.uri(to.secretUrl()).timeout(timeout).header("User-Agent", "Weir");
        HttpClient client = builder.build();
        try {
            // The body is never read, so an endless one holds nothing up.
            HttpResponse<InputStream> response =
                    client.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
            if (response.body() != null) {
                response.body().close();
            }
            return response.statusCode() / 100 == 2
                    ? Optional.empty()
                    : Optional.of(Refusal.ofAnswer(
                            response.statusCode(),
                            response.headers().firstValue("Retry-After").orElse("")));
        } catch (IOException failure) {
            return Optional.of(Refusal.passing(
                    switch (failure) {
                        case HttpTimeoutException _ -> "did not answer in time.";
                        case SSLException _ -> "has no TLS certificate that Java trusts.";
                        case IOException _ when proxy.isPresent() -> "cannot be reached through the proxy.";
                        case ConnectException _ -> "cannot be reached. Check its name and port.";
                        default -> "broke the connection.";
                    }));
        } finally {
            client.shutdownNow();
        }
    }
}
