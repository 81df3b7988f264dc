package weir.alert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weir.model.UsageException;

/** Reads and matches routes. Nothing is sent. */
class RoutesTest {
    private static final String KEY = "s3cret78901234567890123456789012";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                              |     | queue ocr                 | true
            queue billing                   |     | queue billing             | true
            Queue = "BILLING"               |     | queue billing, kind a     | true
            queue billing                   |     | queue billing-eu          | false
            queue billing                   |     | kind invoice              | false
            queue billing                   |     | ''                        | true
            queue billing                   | ocr | ''                        | false
            queue ocr                       | ocr | kind a                    | true
            queues: billing, ocr            |     | queue ocr                 | true
            queue eu-*, kind *.pdf          |     | queue eu-1, kind a.pdf.pdf| true
            queue eu-*, kind *.pdf          |     | queue eu-1, kind a.pdf.gz | false
            queue a.c                       |     | queue abc                 | false
            tenant Acme*Inc                 |     | tenant Acme, Inc          | true
            connection staging              |     | ''                        | false
            connection prod, rule failing   |     | queue ocr                 | true
            rule backlog; rule no_data      |     | ''                        | false
            """)
    void aRouteTakesTheAlertsOfItsPlaces(String only, String namedQueue, String place, boolean taken) {
        Alert alert = new Alert(1, AlertSignal.FAILING, place, Instant.EPOCH, "", null, false);
        RouteFilter filter = RouteFilter.parse(only);

        assertThat(filter.takes(new AlertSubject("id", "prod", "", namedQueue), alert))
                .isEqualTo(taken);
        assertThat(RouteFilter.parse(filter.text())).isEqualTo(filter);
    }

    @Test
    void aServerGetsItsRoutesFromAFileAndFromVariables() throws Exception {
        Path file = Files.writeString(folder.resolve("routes.json"), """
                {"version": 2, "routes": [
                  {"type": "PagerDuty", "key": " %s ", "severity": "Critical", "only": "queue billing"}]}""".formatted(KEY));

        List<Route> routes = Routes.fromEnvironment(Map.of(
                "WEIR_ROUTES", file.toString(),
                "WEIR_WEBHOOK", "http://127.0.0.1/s3cret",
                "WEIR_JSON_WEBHOOK", " ",
                "WEIR_PAGERDUTY_KEY", KEY,
                "WEIR_PAGERDUTY_URL", "http://127.0.0.1/eu"));

        assertThat(routes)
                .hasToString(
                        "[PagerDuty (critical alerts of queue billing), Slack (all alerts), PagerDuty (all alerts)]");
        assertThat(routes.getFirst().url().secretUrl()).hasToString(Route.PAGERDUTY_URL);
        assertThat(routes.getLast().url().secretUrl()).hasPath("/eu");
        Routes.write(file, routes);
        assertThat(Routes.read(file)).isEqualTo(routes);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"url": "http://127.0.0.1/s3cret"}                                          | route 1: A route's "type"
            {"type": "pagerduty", "key": "s3cret"}                                      | 32 letters and digits
            {"type": "json", "url": "http://127.0.0.1/", "key": "s3cret"}               | Only a PagerDuty route
            {"type": "json", "url": "http://127.0.0.1/s3cret", "severity": "high"}      | warning or critical
            {"type": "json", "url": "http://127.0.0.1/s3cret", "only": "billing"}       | as in "queue billing"
            {"type": "json", "url": "http://127.0.0.1/s3cret", "only": "rule backlogs"} | Did you mean "backlog"
            {"type": "json", "url": "http://127.0.0.1/s3cret", "onyl": "queue a"}       | Known here
            {"type": "json", "url": s3cret}                                             | on line 1
            "http://127.0.0.1/s3cret"                                                   | a list of "routes"
            """)
    void aMistakeIsNamedWithoutTheSecret(String route, String cause) throws Exception {
        Path file = Files.writeString(folder.resolve("routes.json"), "{\"version\": 2, \"routes\": [" + route + "]}");

        assertThatThrownBy(() -> Routes.read(file))
                .hasMessageContaining(cause)
                .hasMessageNotContaining("s3cret")
                .hasNoCause();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "127.0.0.1/s3cret",
                "ftp://127.0.0.1/s3cret",
                "http://127.0.0.1/a s3cret",
                "http://me:s3cret@127.0.0.1/"
            })
    void aWrongUrlIsRefusedWithoutBeingQuoted(String url) {
        assertThatThrownBy(() -> Routes.fromEnvironment(Map.of("WEIR_WEBHOOK", url)))
                .isInstanceOf(UsageException.class)
                .hasMessageStartingWith("WEIR_WEBHOOK")
                .hasMessageNotContaining("s3cret");
    }
}
