package weir.report;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.TestWindow.patiently;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import weir.db.saved.Profile;
import weir.history.Details;
import weir.history.Details.LongWait;
import weir.history.Tally;
import weir.model.Finding;
import weir.model.Moves;
import weir.model.Snapshot;
import weir.model.TimeHistogram;
import weir.service.QueueService;
import weir.store.AppFolders;
import weir.testing.Cli;
import weir.testing.Slow;
import weir.testing.TestDatabase;

class IncidentTest {
    private static final String TENANT = "<b>Müller & Co</b>";

    @AutoClose
    private final TestDatabase database = TestDatabase.empty().withTasks(0, 0, 0);

    private final String url = TestDatabase.url(database.owner());
    private final AtomicReference<Snapshot> latest = new AtomicReference<>();

    @TempDir
    Path home;

    private void await(Predicate<Snapshot> condition) {
        patiently().until(() -> latest.get() != null && latest.get().reading() != null && condition.test(latest.get()));
    }

    /** As a worker does: a transaction for each job's claim, and one for its outcome after a quarter of a second. */
    private void work(String queue, String status, String error) {
        database.execute("""
                WITH job AS (SELECT min(id) AS id FROM tasks WHERE queue = '%s' AND status = 'pending')
                UPDATE tasks SET status = '%s', attempts = attempts + 1, worker = queue || '-1', last_error = %s,
                    started_at = now() - interval '0.25 s', finished_at = now() FROM job WHERE tasks.id = job.id""".formatted(queue, status, error));
    }

    @Test
    @Slow
    void thePageAndTopAreStillRightAfterTheFailuresWereRetriedAndPurged() throws IOException {
        database.execute("""
                INSERT INTO tasks (queue, kind, tenant, created_at, run_at)
                SELECT 'ocr', 'ocr.print', 'patient', at, at FROM generate_series(1, 3), (SELECT now() - interval '7 min' AS at) old""");
        try (QueueService queue = QueueService.open(AppFolders.in(home), Profile.of(database.owner()))) {
            queue.watcher().recordAndListen(latest::set);
            await(snapshot -> snapshot.reading().flow().rates() != null
                    && snapshot.reading().flow().rates().seconds() > 3);
            database.execute("INSERT INTO tasks (queue, kind, tenant) SELECT 'webhooks', 'webhook.send', '" + TENANT
                    + "' FROM generate_series(1, 40)");
            for (int round = 1; round <= 10; round++) {
                work("ocr", "succeeded", "NULL");
                for (int job = 0; job < 4; job++) {
                    work("webhooks", "dead", "'HTTP 503 for request ' || tasks.id || ', password=swordfish'");
                }
                long failed = 4L * round;
                await(snapshot -> snapshot.reading().flow().failed() == failed);
            }
            await(snapshot -> snapshot.findings().stream().anyMatch(each -> each.what() == Finding.What.FAILING));
        }
        Cli retry = Cli.run(home, "retry", url, "--state", "failed", "--reason", "The receiver is back", "--yes");
        assertThat(retry.exitCode()).as(retry.err()).isZero();
        database.execute("DELETE FROM tasks WHERE queue = 'webhooks'");

        Path file = home.resolve("incident.html");
        Cli incident = Cli.run(home, "incident", url, "--since", "10m", "--out", file.toString());

        assertThat(incident.out())
                .as(incident.err())
                .contains("40 of 43 attempts failed, 40 of them for good.")
                .contains("Of 43 jobs seen to start, 3 had waited longer than the target of 5m.", "was watched");
        assertThat(Files.readString(file))
                .containsSubsequence(
                        "Queue ocr",
                        "FAILING",
                        "Failed attempts",
                        "HTTP 503 for request #, password",
                        "Tenants hit",
                        "&lt;b&gt;Müller &amp; Co&lt;/b&gt;</bdi></td><td>40</td><td>100%</td><td>40</td><td>0</td>",
                        "patient</bdi></td><td>0</td><td>0%</td><td>0</td><td>3</td><td>7m",
                        "Jobs that missed the target",
                        "The receiver is back",
                        "40 jobs changed")
                .doesNotContain("swordfish", TENANT);
        JsonNode worst = Cli.run(home, "top", url, "--by", "worker", "--since", "10m", "--json")
                .json()
                .get("rows")
                .valueStream()
                .filter(row -> row.get("name").asString().equals("webhooks-1"))
                .findFirst()
                .orElseThrow();
        assertThat(worst.get("failed_share").asDouble()).isEqualTo(1);
        assertThat(worst.get("run_p50_s").asDouble()).isBetween(0.2, 0.3);
        assertThat(worst.get("errors").get(0).get("attempts").asLong()).isEqualTo(40);
        assertThat(Cli.run(home, "top", url, "--since", "10m", "--histogram").out())
                .contains("webhooks: 40 timed attempts", "40 failed: HTTP 503");
    }

    /** A step that keeps two of these waits. */
    private static Details step(Double... longestFirst) {
        List<Double> waits = List.of(longestFirst);
        Tally whole = new Tally(
                0,
                Tally.NOTHING.peaks(),
                Moves.NONE,
                0,
                TimeHistogram.NONE,
                TimeHistogram.of(waits),
                Map.of(),
                false,
                false);
        List<LongWait> all = waits.stream()
                .map(seconds -> new LongWait("job", null, seconds, Instant.EPOCH))
                .toList();
        return new Details(10, true, true, 0, whole, Map.of(), all).keeping(8);
    }

    @Test
    void theLongestWaitsSkipNoneThatIsLonger() {
        assertThat(Incident.lateJobs(List.of(step(73.0, 72.0, 71.0), step(80.0, 65.0)), 30))
                .extracting(LongWait::seconds)
                .containsExactly(80.0, 73.0, 72.0);
        assertThat(Incident.lateJobs(List.of(step(73.0, 72.0, 20.0), step(80.0, 65.0)), 30))
                .extracting(LongWait::seconds)
                .containsExactly(80.0, 73.0, 72.0, 65.0);
    }

    @Test
    void aRangeThatWasNotWatchedIsNotCalledHealthyAndAWrongOneIsRefused() throws IOException {
        String file = home.resolve("incident.html").toString();
        assertThat(Cli.run(home, "incident", url, "--since", "1h", "--out", file)
                        .out())
                .contains("did not watch")
                .doesNotContain("no finding");
        assertThat(Files.readString(Path.of(file))).doesNotContain("class=\"answer enough\"");
        assertThat(Cli.run(home, "incident", url, "--since", "1h", "--until", "2h", "--out", file)
                        .err())
                .contains("before it ends");
        assertThat(Cli.run(home, "top", url, "--until", "2h").err()).contains("needs --since");
    }
}
