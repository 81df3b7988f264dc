package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import weir.testing.Cli;
import weir.testing.Slow;
import weir.testing.TestDatabase;
import weir.testing.Traffic;

class ShowCommandTest {
    @TempDir
    Path home;

    private Cli show(TestDatabase database, String... options) {
        return Cli.run(
                home,
                Stream.concat(Stream.of("show", TestDatabase.url(database.owner())), Stream.of(options))
                        .toArray(String[]::new));
    }

    @Test
    void aJobAndATenantAreShownWithWhatIsKnown() {
        try (TestDatabase database = TestDatabase.empty().withTasks(600, 90, 0)) {
            JsonNode waiting =
                    show(database, "--job", " 690 ", "--for", "0s", "--json").json();
            assertThat(waiting.get("state").asString()).isEqualTo("queued");
            assertThat(waiting.get("ahead").asLong()).isEqualTo(29);
            assertThat(waiting.get("starts_in_s").isNull()).isTrue();

            assertThat(show(database, "--job", "690", "--for", "0s").out())
                    .contains("State: Queued\n29 ahead of it in ocr.");
            assertThat(show(database, "--job", "200").out()).contains("State: Failed", "Error: Timed out");
            assertThat(show(database, "--tenant", "Tenant-12", "--for", "0s").out())
                    .startsWith("tenant-12: 2 waiting, 1 failed. No time");
            assertThat(show(database, "--job", "seven").err()).startsWith("No job has the id \"seven\".");
            assertThat(show(database, "--document", "7").err()).contains("has no column for \"document\"");
            assertThat(show(database).exitCode()).isEqualTo(2);
        }
    }

    @Test
    @Slow
    void aDocumentGetsItsTimesFromRealWorkers() {
        try (TestDatabase database = TestDatabase.empty().withParseJobs(0, 3000, TestDatabase.Index.COMPOSITE);
                Traffic _ = Traffic.paced(database.owner(), 0, 20)) {
            Object id = database.rows(
                            "SELECT document_id FROM parse_jobs WHERE state = 'queued' ORDER BY enqueued_at DESC LIMIT 1")
                    .getFirst()
                    .get("document_id");

            JsonNode shown = show(database, "--document", id.toString(), "--for", "10s", "--json")
                    .json();

            assertThat(shown.get("ahead").asLong()).isBetween(1000L, 2980L);
            assertThat(shown.get("finishes_in_s").asDouble())
                    .isGreaterThanOrEqualTo(shown.get("starts_in_s").asDouble())
                    .isPositive();
        }
    }
}
