package weir.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.testing.Receiver;

class RequestsTest {
    @AutoClose
    private final Receiver receiver = new Receiver();

    private final Endpoint url = Endpoint.parse(receiver.url(), "It");

    /** It only chooses, and connects to nothing. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https_proxy=p:1                              | https://a.example      | http://p:1
            HTTPS_PROXY=http://p                         | https://a.example      | http://p:1080
            https_proxy=p:1 HTTPS_PROXY=q:2              | https://a.example      | http://p:1
            http_proxy=p:1                               | https://a.example      |
            ALL_PROXY=q:2 http_proxy=p:1                 | https://a.example      | http://q:2
            all_proxy=p:1                                | http://localhost:9     |
            all_proxy=p:1                                | http://[::1]:9         |
            all_proxy=p:1 no_proxy=*                     | https://a.example      |
            all_proxy=p:1 NO_PROXY=b.test,.EXAMPLE       | https://a.example      |
            all_proxy=p:1 no_proxy=a.example             | https://x.a.example    |
            all_proxy=p:1 no_proxy=a.example             | https://xa.example     | http://p:1
            all_proxy=p:1 no_proxy=a.example:443         | https://a.example      |
            all_proxy=p:1 no_proxy=a.example:80          | https://a.example      | http://p:1
            all_proxy=p:1 no_proxy=192.0.2.0/25          | http://192.0.2.127     |
            all_proxy=p:1 no_proxy=192.0.2.0/25,2.128,/x | http://192.0.2.128     | http://p:1
            all_proxy=p:1 no_proxy=2001:db8::/32         | http://[2001:db8::5]:9 |
            """)
    void theUsualVariablesChooseTheProxy(String variables, URI target, URI proxy) {
        Proxies proxies = new Proxies(Stream.of(variables.split(" "))
                .map(pair -> pair.split("="))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])));

        assertThat(proxies.of(target).orElse(null)).isEqualTo(proxy);
    }

    @Test
    void aProxyThatCannotBeUsedIsNamedAndNotPassedBy() {
        Proxies proxies = new Proxies(Map.of("ALL_PROXY", "socks5://me:s3cret@p:1"));

        assertThatThrownBy(() -> proxies.of(URI.create("https://a.example")))
                .hasMessageStartingWith("ALL_PROXY must name an HTTP proxy")
                .hasMessageNotContaining("s3cret");
    }

    @ParameterizedTest
    @CsvSource({"http, POST http://127.0.0.1", "https, CONNECT 127.0.0.1"})
    void aProxyGetsTheRequestWithItsLogin(String scheme, String request) throws Exception {
        try (ServerSocket proxy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            FutureTask<List<String>> head = new FutureTask<>(() -> {
                try (Socket client = proxy.accept()) {
                    BufferedReader in =
                            new BufferedReader(new InputStreamReader(client.getInputStream(), StandardCharsets.UTF_8));
                    List<String> lines =
                            in.lines().takeWhile(line -> !line.isEmpty()).toList();
                    client.getOutputStream()
                            .write("HTTP/1.1 407 No\r\nProxy-Authenticate: Basic realm=x\r\nContent-Length: 0\r\n\r\n"
                                    .getBytes(StandardCharsets.UTF_8));
                    return lines;
                }
            });
            Thread.startVirtualThread(head);
            URI via = URI.create("http://me:p%40ss@127.0.0.1:" + proxy.getLocalPort());

            Optional<Refusal> refusal = new Requests(Duration.ofSeconds(30), _ -> Optional.of(via))
                    .post(Endpoint.parse(receiver.url().replace("http", scheme), "It"), "");

            assertThat(head.get().getFirst()).startsWith(request);
            assertThat(head.get()).contains("Proxy-Authorization: Basic bWU6cEBzcw==");
            assertThat(refusal.orElseThrow().reason()).contains("proxy that refused the login");
            assertThat(receiver.bodies()).isEmpty();
        }
    }

    @Test
    void aPauseIsSecondsOrADateWithinALimit() {
        assertThat(Refusal.pause("60")).hasSeconds(60);
        assertThat(Refusal.pause("Fri, 31 Dec 2100 23:59:59 GMT")).hasMinutes(10);
        assertThat(Refusal.pause("soon")).isZero();
    }

    @Test
    void aSilentReceiverTimesOut() throws Exception {
        receiver.answer(Receiver.SILENCE);

        assertThat(new Requests(Duration.ofMillis(300), _ -> Optional.empty()).post(url, "{}"))
                .contains(Refusal.passing("did not answer in time."));
    }

    @Test
    void theHeartBeatsOnlyWhileAllIsWell() {
        AtomicInteger asked = new AtomicInteger();
        List<String> warnings = new CopyOnWriteArrayList<>();
        receiver.answer(503, 503);

        try (Heartbeat _ =
                new Heartbeat(url, () -> asked.incrementAndGet() <= 3, warnings::add, Duration.ofMillis(24))) {
            await().atMost(Duration.ofMinutes(1)).until(() -> asked.get() > 10);
        }

        assertThat(receiver.bodies()).hasSize(3);
        assertThat(warnings).containsExactly("The heartbeat's URL answered 503.");
    }
}
