package weir.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weir.mapping.QueueConnection;
import weir.model.Dimension;
import weir.model.Finding;
import weir.model.Severity;
import weir.model.UsageException;
import weir.monitor.Monitor;
import weir.testing.Slow;
import weir.testing.Snapshots;
import weir.testing.TestDatabase;

class QueueMetricsTest {
    private final Snapshots queue = new Snapshots();
    private volatile double clock;
    private final QueueMetrics metrics = new QueueMetrics("c", () -> clock);

    /** Without comments or the connection's label. */
    private List<String> scrape() {
        Scrape scrape = new Scrape();
        metrics.addTo(scrape);
        return PrometheusTextFormatWriter.create()
                .toDebugString(scrape.build())
                .lines()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.replace("{connection=\"c\"}", "").replace("connection=\"c\",", ""))
                .toList();
    }

    private double sum(String pattern) {
        return scrape().stream()
                .filter(line -> line.matches(pattern + " \\S+"))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    private void assertOnlySaysThatItIsDown() {
        assertThat(scrape())
                .contains("weir_up 0.0", "weir_severity{severity=\"unknown\"} 1.0")
                .allMatch(line -> line.matches("weir_(up|severity|reading_age|alerts|unsent).*"));
    }

    @Test
    void nothingStaleIsServedAndNoMoveIsLostOverAnOutage() {
        assertOnlySaysThatItIsDown();
        queue.backlog = 7;
        queue.arrived = 10;
        metrics.accept(queue.at(0));
        assertThat(scrape()).contains("weir_up 1.0", "weir_jobs{queue=\"\",state=\"queued\"} 7.0");

        clock = 11;
        assertOnlySaysThatItIsDown();
        queue.problem = "The database is down.";
        metrics.accept(queue.at(11));
        assertOnlySaysThatItIsDown();

        queue.problem = null;
        queue.arrived = 25;
        metrics.accept(queue.at(12));
        metrics.accept(queue.at(12));
        assertThat(scrape()).contains("weir_moves_total{move=\"arrived\",queue=\"\"} 25.0");
    }

    @Test
    void findingsOnTenantsAreCountedAndNotNamed() {
        queue.findings = List.of("acme", "globex").stream()
                .map(tenant -> new Finding(
                        Finding.What.FAILING,
                        Severity.WARNING,
                        Map.of(Dimension.TENANT, tenant),
                        Snapshots.START,
                        "",
                        "",
                        ""))
                .toList();
        metrics.accept(queue.at(0));

        assertThat(scrape())
                .contains(
                        "weir_findings{kind=\"\",queue=\"\",severity=\"warning\",what=\"failing\"} 2.0",
                        "weir_severity{severity=\"warning\"} 1.0")
                .noneMatch(line -> line.contains("acme"));
    }

    @Test
    @Slow
    void aThousandNamesMakeABoundedNumberOfSeriesThatStillAddUp() {
        try (TestDatabase database = TestDatabase.empty().withTasks(600, 30, 12);
                QueueConnection connection = database.attachAsReader();
                Monitor _ = Monitor.start(connection, metrics::accept)) {
            await().atMost(Duration.ofMinutes(1)).until(() -> sum("weir_jobs.*") == 642);
            assertThat(scrape())
                    .contains(
                            "weir_jobs{queue=\"ocr\",state=\"queued\"} 10.0",
                            "weir_jobs{queue=\"ocr\",state=\"failed\"} 1.0",
                            "weir_kind_backlog_jobs{kind=\"webhook.send\"} 10.0");

            database.execute("""
                    INSERT INTO tasks (queue, kind, tenant) SELECT E'q"\\n' || n, 'k' || n, 't' FROM generate_series(1, 1000) n""");
            await().atMost(Duration.ofMinutes(1)).until(() -> sum("weir_backlog_jobs.*") == 1030);

            assertThat(sum("weir_jobs.*\"queued\"}")).isEqualTo(1030);
            assertThat(sum("weir_kind_backlog_jobs.*")).isEqualTo(1030);
            assertThat(sum("weir_moves_total.*arrived.*")).isEqualTo(1000);
            assertThat(sum("weir_kind_moves_total.*arrived.*")).isEqualTo(1000);
            assertThat(scrape())
                    .hasSizeLessThan(2000)
                    .contains("weir_backlog_jobs{queue=\"ocr\"} 10.0", "weir_backlog_jobs{queue=\"(other)\"} 953.0");
        }
    }

    @ParameterizedTest
    @CsvSource({"9188, true", "' :9188 ', true", "localhost:9188, true", "[::1]:9188, true", "0.0.0.0:9188, false"})
    void anAddressIsOnLoopbackUnlessItSaysOtherwise(String typed, boolean loopback) {
        assertThat(MetricsServer.parse(typed))
                .matches(address -> address.getAddress().isLoopbackAddress() == loopback && address.getPort() == 9188);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "localhost", "70000", "http://localhost:9188/metrics"})
    void aWrongAddressIsRefused(String typed) {
        assertThatThrownBy(() -> MetricsServer.parse(typed)).hasMessageContaining("Give PORT or HOST:PORT");
    }

    @Test
    void aPortThatIsTakenIsNamed() {
        try (MetricsServer first = new MetricsServer("0")) {
            String port = String.valueOf(URI.create(first.url()).getPort());

            assertThatThrownBy(() -> new MetricsServer(port))
                    .isInstanceOf(UsageException.class)
                    .hasMessageContainingAll(port, "Choose a free port");
        }
    }
}
