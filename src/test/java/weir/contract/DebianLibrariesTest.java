package weir.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static weir.action.rules.ActionType.CANCEL;
import static weir.action.rules.ActionType.REQUEUE;
import static weir.action.rules.ActionType.RETRY;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.action.Operator;
import weir.db.saved.Profile;
import weir.model.Answers;
import weir.model.Dimension;
import weir.testing.Slow;
import weir.testing.TestDatabase;

/** Against the real Delayed Job and Symfony Messenger, which {@code .ci/run} installs from Debian's packages. */
@Slow
class DebianLibrariesTest {
    private static final Truth DELAYED_JOB = new Truth("delayed_jobs t", "id", """
            CASE WHEN failed_at IS NOT NULL THEN 'failed' WHEN locked_at IS NOT NULL THEN 'running'
                 WHEN run_at > timezone('UTC', now()) THEN 'scheduled' ELSE 'queued' END""");

    private final TestDatabase database = Scene.withRuns();
    private final String url = TestDatabase.url(database.owner());

    @TempDir
    Path home;

    @AfterEach
    void close() {
        database.close();
    }

    @Test
    void delayedJob() throws IOException {
        try (WorkerScript ruby = new WorkerScript("ruby", "delayed-job.rb", url);
                Scene scene = Scene.of(home, database, DELAYED_JOB, "substring(handler FROM 'job-([a-z]+)')")) {
            Operator weir = scene.weir();
            assertThat(Stream.of("left", "cancelled", "restored")
                            .map(job -> scene.row(job).name(Dimension.KIND)))
                    .containsExactly("Shop::Mail", "Shop::Report", "Shop#run");
            assertThat(scene.row("left").error()).isEqualTo("mailbox is full");
            scene.act();
            assertThat(weir.act(RETRY, scene.job("backing")).outcome().changed())
                    .isOne();
            scene.contract().sparesRunningJobs(scene.key("held"));

            database.execute(
                    "UPDATE delayed_jobs SET locked_at = locked_at - interval '5 hours' WHERE failed_at IS NULL");
            assertThat(weir.preview(REQUEUE, scene.job("held")).skips()).containsOnlyKeys("stale lock");
            assertThat(weir.act(CANCEL, scene.job("held")).outcome().changed()).isOne();

            ruby.cue();
            scene.assertRanOnce("retried", "restored", "backing");
        }
    }

    @ParameterizedTest
    @CsvSource({"php, UTC", "json, America/Lima"})
    void symfonyMessenger(String serializer, String zone) throws IOException {
        Truth truth = new Truth("messenger_messages t", "id", """
                CASE WHEN delivered_at IS NOT NULL THEN 'running' WHEN queue_name = 'failed' THEN 'failed'
                     WHEN available_at > timezone('%s', now()) THEN 'scheduled' ELSE 'queued' END""".formatted(zone));
        Profile profile = Profile.of(database.owner())
                .withActions(true)
                .withAnswers(Answers.NONE.with(Answers.Setting.ZONE, zone.equals("UTC") ? "" : zone));
        try (WorkerScript php = new WorkerScript("php", "symfony-messenger.php", url, serializer, zone);
                Scene scene = new Scene(
                        database, new Operator(home, profile), truth, "substring(body FROM 'job-([a-z]+)')")) {
            Operator weir = scene.weir();
            assertThat(scene.row("left").name(Dimension.KIND)).isEqualTo("Shop\\Mail");
            assertThat(scene.row("left").error())
                    .contains("The \"mailbox\" is full")
                    .doesNotContain(";");
            assertThat(scene.row("left").payload()).contains("job-left").doesNotContain("Stamp");
            scene.act();
            scene.contract().sparesRunningJobs(scene.key("held"));

            database.execute("UPDATE messenger_messages SET delivered_at = delivered_at - interval '2 hours'");
            assertThat(weir.preview(REQUEUE, scene.job("held")).skips()).containsOnlyKeys("delivered");
            php.cue();
            scene.assertRanOnce("retried", "restored", "held");

            // Only the failures are left, so nothing shows where the workers look.
            assertThat(weir.preview(RETRY, scene.job("left")).skips()).containsOnlyKeys("queue unseen");
            assertThat(weir.preview(REQUEUE, scene.job("left")).notes()).anyMatch(note -> note.contains("undo this"));
            weir.act(REQUEUE, scene.job("left"));
            scene.assertRanOnce("retried", "restored", "held", "left");

            // Messenger drops a message that fails while it is stamped as coming from the failure transport.
            for (int round = 0; round < 2; round++) {
                String key = scene.key("hopeless");
                assertThat(weir.act(REQUEUE, scene.job("hopeless")).outcome().changed())
                        .isOne();
                await().atMost(Duration.ofSeconds(60))
                        .untilAsserted(() -> assertThat(truth.states(database))
                                .hasSize(1)
                                .containsValue("failed")
                                .doesNotContainKey(key));
            }
        }
    }
}
