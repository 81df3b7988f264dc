package weir.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.alert.AlertRule;
import weir.alert.AlertService;
import weir.alert.AlertSignal;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.mapping.QueueConnection;
import weir.store.AppFolders;
import weir.testing.Cli;
import weir.testing.Slow;
import weir.testing.Stores;
import weir.testing.TestDatabase;
import weir.testing.TestWindow;
import weir.testing.WindowTest;

/** Graphile Worker's documented read-only role, which has no right on the jobs table. */
@WindowTest
class ViewRoleTest {
    @AutoClose
    private final TestDatabase database = TestDatabase.empty();

    @TempDir
    Path home;

    private Source role() {
        return database.role(
                "USAGE ON SCHEMA graphile_worker", "SELECT ON graphile_worker.jobs, graphile_worker.migrations");
    }

    private String run(String... words) {
        Cli run = Cli.run(home, words);
        assertThat(run.exitCode()).as(run.err()).isZero();
        assertThat(run.out() + run.err())
                .doesNotContainIgnoringCase("permission denied")
                .doesNotContain("cannot be read");
        return run.out();
    }

    @Test
    void theWindowWatchesThroughTheViewAndItsAlertsNameTheQueue() {
        database.execute(TestDatabase.fixture("graphile-worker"));
        Profile profile = Profile.of(role()).withNamedQueue("reports");
        try (QueueConnection connection = QueueConnection.open(profile);
                AlertService alerts = Stores.alerts(AppFolders.in(home), connection)) {
            alerts.settings().save(List.of(new AlertRule(AlertSignal.BACKLOG, true, 1, 0, 60)), List.of());
        }
        try (TestWindow window = TestWindow.on(home, profile)) {
            window.awaitText(
                    "2 waiting",
                    "The limit is 1.\n" + profile.name() + ": graphile_worker._private_jobs in "
                            + profile.source().address() + "/" + profile.name() + ", queue \"reports\"");
        }
    }

    @Test
    @Slow
    void everyReadingCommandWorksOnTheRealSchema() throws IOException, InterruptedException {
        Path folder = Path.of("src/test/node").toAbsolutePath();
        Process node = new ProcessBuilder(
                        folder.resolve("node_modules/node/bin/node").toString(),
                        "--input-type=module",
                        "-e",
                        """
                        const { makeWorkerUtils } = await import("graphile-worker-0.18");
                        const utils = await makeWorkerUtils({ connectionString: process.argv[1] });
                        await utils.migrate();
                        for (const task of ["mail", "mail", "mail", "ocr"]) await utils.addJob(task);
                        await utils.release();""",
                        TestDatabase.url(database.owner()))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String said = node.inputReader(StandardCharsets.UTF_8).readAllAsString();
        assertThat(node.waitFor()).as(said).isZero();
        String url = TestDatabase.url(role());

        assertThat(run("status", url)).contains("4 waiting");
        assertThat(run("watch", url, "--queue", "mail", "--for", "1s")).contains("queued 3");
        assertThat(run("find", url, "4")).contains("ocr");
        assertThat(run("queues", url)).contains("mail  3 queued");
        assertThat(run("doctor", url)).contains("An index leads workers straight", "Every search has an index");
        assertThat(run("record", url, "--for", "1s")).contains("Recording");
    }
}
