package weir.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import weir.testing.Link;
import weir.testing.Receiver;
import weir.testing.Slow;
import weir.testing.TestDatabase;

/** A recorder in a process of its own, set up as on a server, under Debian's Prometheus. */
@Slow
class PrometheusTest {
    private static final ConditionFactory SOON = await().pollInterval(Duration.ofMillis(400))
            .atMost(Duration.ofMinutes(2))
            .ignoreExceptionsInstanceOf(IOException.class);

    /** Each round ends the attempts of the one before, and begins more. Nobody serves the queue billing. */
    private static final String WORK = """
            UPDATE tasks SET status = CASE WHEN id % 9 = 0 THEN 'dead' ELSE 'succeeded' END, finished_at = now()
            WHERE status = 'running';
            UPDATE tasks SET status = 'running', attempts = 1, started_at = now(), worker = 'w', locked_until = now() + '1 min'
            WHERE status = 'pending' AND run_at <= now() AND queue <> 'billing';
            INSERT INTO tasks (queue, kind, tenant) SELECT 'ocr', 'ocr.print', 't' FROM generate_series(1, 5)""";

    private final List<Process> started = new ArrayList<>();

    @AutoClose
    private final TestDatabase database =
            TestDatabase.empty().withTasks(600, 30, 12).execute("""
            INSERT INTO tasks (queue, kind, tenant, created_at, run_at)
            SELECT 'billing', 'invoice', 't', now() - interval '30 min', now() - interval '30 min' FROM generate_series(1, 40)""");

    @AutoClose
    private final Link link = new Link(database.reader());

    @AutoClose
    private final Receiver heartbeat = new Receiver();

    @TempDir
    Path folder;

    private int port;

    PrometheusTest() throws IOException {}

    @AfterEach
    void stop() throws InterruptedException {
        for (Process process : started) {
            process.destroyForcibly().waitFor();
        }
    }

    @Test
    void scrapesTheRecorderAndAnswersEachQueryOfTheDashboard() throws Exception {
        URI metrics = startRecorder();
        startPrometheus(metrics);
        JsonNode dashboard = JsonMapper.shared().readTree(Path.of("docs/grafana-dashboard.json"));
        List<String> unanswered = new ArrayList<>(dashboard.findValuesAsString("expr"));
        dashboard.at("/templating/list").findValuesAsString("query").stream()
                .filter(query -> query.startsWith("label_values"))
                .forEach(query -> unanswered.add(query.replaceFirst("label_values\\((.*), \\w+\\)", "$1")));
        assertThat(unanswered).hasSizeGreaterThan(20);

        SOON.untilAsserted(() -> {
            database.execute(WORK);
            for (String query : List.copyOf(unanswered)) {
                if (!ask(query).isEmpty()) {
                    unanswered.remove(query);
                }
            }
            assertThat(unanswered).isEmpty();
        });

        assertThat(ask("weir_jobs{queue=\"billing\",state=\"queued\"} == 40")).hasSize(1);
        assertThat(lint(metrics)).isEmpty();
        SOON.until(() -> !heartbeat.bodies().isEmpty());

        link.silence();
        SOON.until(() -> !ask("weir_up == 0").isEmpty());
        assertThat(ask("weir_jobs or weir_backlog_jobs or weir_moves_total")).isEmpty();
    }

    private Process start(String log, Map<String, String> environment, String... command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(log).toFile());
        // Routes that the developer has set must not get this test's alerts.
        builder.environment().keySet().removeIf(name -> name.startsWith("WEIR_"));
        builder.environment().putAll(environment);
        started.add(builder.start());
        return started.getLast();
    }

    private URI startRecorder() throws IOException {
        start(
                "weir.log",
                Map.of("WEIR_HOME", folder.toString(), "WEIR_HEARTBEAT", heartbeat.url()),
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@packaging/java.options",
                "-cp",
                System.getProperty("java.class.path"),
                "weir.Launcher",
                "record",
                TestDatabase.url(link.source()),
                "--metrics",
                "0");
        String said = SOON.until(() -> Files.readString(folder.resolve("weir.log")), log -> log.contains("/metrics"));
        return URI.create(said.replaceFirst("(?s).*Metrics are at (http://127.0.0.1:\\d+/metrics).*", "$1"));
    }

    private void startPrometheus(URI metrics) throws IOException {
        Path settings = Files.writeString(folder.resolve("prometheus.yml"), """
                scrape_configs:
                  - {job_name: weir, scrape_interval: 1s, static_configs: [{targets: ["%s"]}]}
                """.formatted(metrics.getAuthority()));
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        start(
                "prometheus.log",
                Map.of(),
                "prometheus",
                "--config.file=" + settings,
                "--storage.tsdb.path=" + folder.resolve("data"),
                "--web.listen-address=127.0.0.1:" + port);
    }

    /** With the variables filled in as Grafana does when all is chosen. */
    private JsonNode ask(String query) throws IOException {
        String filled = query.replace("$__rate_interval", "1m").replaceAll("\\$(connection|queue)", ".*");
        URI url = URI.create("http://127.0.0.1:" + port + "/api/v1/query?query="
                + URLEncoder.encode(filled, StandardCharsets.UTF_8));
        try (InputStream answer = url.toURL().openStream()) {
            return JsonMapper.shared().readTree(answer).at("/data/result");
        }
    }

    private String lint(URI metrics) throws Exception {
        Process promtool = start("promtool.log", Map.of(), "promtool", "check", "metrics");
        try (InputStream served = metrics.toURL().openStream()) {
            assertThat(served.transferTo(promtool.getOutputStream())).isPositive();
        }
        promtool.getOutputStream().close();
        int status = promtool.waitFor();
        return Files.readString(folder.resolve("promtool.log")) + (status == 0 ? "" : "Status " + status);
    }
}
