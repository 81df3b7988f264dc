package weir.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.testing.Cli;
import weir.testing.TestDatabase;

/** A worker that knows nothing of a cancel goes on, so its job is not requeued under it. */
class CancelledByTheApplicationTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            , "lease_expires": "lease" |                                                                 | live lease
                                       | "stuck": {"since": "started", "after": "15m"},                  | live lease
                                       | "stuck": {"since": "beat", "after": "1m", "heartbeat": true},   | may still run
            """)
    void onlyTheJobThatWasRunningIsSkipped(String column, String stuck, String skip, @TempDir Path home)
            throws IOException {
        Path mapping = Files.writeString(
                home.resolve("jobs.json"), """
                {"version": 1, "name": "jobs", %s "jobs": {"table": "jobs",
                 "columns": {"key": "id", "state": "state", "started_at": "started", "ready_at": "due",
                             "finished_at": "ended" %s},
                 "states": {"queued": "queued", "running": "running", "cancelled": "cancelled"}}}""".formatted(stuck == null ? "" : stuck, column == null ? "" : column));
        try (TestDatabase database = TestDatabase.empty().execute("""
                CREATE TABLE jobs (id text PRIMARY KEY, state text, due timestamptz, started timestamptz,
                                   beat timestamptz, lease timestamptz, ended timestamptz);
                CREATE INDEX ON jobs (due) WHERE state = 'queued';
                INSERT INTO jobs
                SELECT id, 'cancelled', now() + due * minute, now() + started * minute, now() + beat * minute,
                       now() + lease * minute, now() - 5 * minute
                FROM (SELECT interval '1 minute' AS minute) unit, (VALUES
                    ('running',     -7,  -6,   -5,   9),
                    ('waiting',     -7,  NULL, NULL, NULL),
                    ('backing off', 60,  -6,   -5,   NULL),
                    ('dead',        -61, -60,  -59,  -45)) job (id, due, started, beat, lease)""")) {
            String url = TestDatabase.url(database.owner());
            Cli preview = Cli.run(
                    home,
                    "requeue",
                    url,
                    "--mapping",
                    mapping.toString(),
                    "--state",
                    "cancelled",
                    "--reason",
                    "test",
                    "--json");

            assertThat(preview.json().path("skips").toString())
                    .as(preview.err())
                    .isEqualTo("{\"" + skip + "\":1}");
        }
    }
}
