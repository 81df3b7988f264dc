package weir.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.action.Operator;
import weir.model.Dimension;
import weir.model.JobState;
import weir.model.Moves;
import weir.model.Snapshot;
import weir.testing.Cli;
import weir.testing.Slow;
import weir.testing.TestDatabase;
import weir.testing.Watching;

/** Against Laravel's own migrations, worker and {@code queue:retry}, which {@code .ci/run} installs from Debian's packages. */
@Slow
class LaravelTest {
    private static final String WORK = "exec php artisan queue:work default --stop-when-empty --sleep=0";
    private static final Truth TRUTH = WatchedLibrariesTest.TRUTHS.get("laravel");

    @Test
    void aFailureIsNoSuccessAndTheCopiedCommandRunsItOnce(@TempDir Path home) throws IOException {
        try (TestDatabase database = Scene.withRuns().execute("CREATE TABLE mended (name text)")) {
            String url = TestDatabase.url(database.owner());
            Map<String, String> application = Map.of("DATABASE_URL", url);
            Shell.run("php artisan seed fine failing-a failing-b slow later", application);
            try (Operator weir = new Operator(home, database.owner());
                    Watching watch = new Watching(database.owner())) {
                watch.untilLive();

                Process worker = Shell.start(WORK, application);
                try {
                    watch.until(now -> {
                        assertThat(now.reading().countOrZero(JobState.RUNNING)).isOne();
                        assertThat(moves(watch).backedOff()).isEqualTo(2);
                    });
                    new Contract(database, weir, TRUTH).reads();
                    database.execute("INSERT INTO mended VALUES ('slow')");
                    watch.until(_ -> assertThat(
                                    moves(watch).succeeded() + moves(watch).failed())
                            .isGreaterThanOrEqualTo(4));
                } finally {
                    worker.destroyForcibly().onExit().join();
                }
                assertThat(moves(watch))
                        .extracting(Moves::arrived, Moves::succeeded, Moves::failed)
                        .containsExactly(0L, 2L, 2L);

                Scene scene = new Scene(database, weir, TRUTH, "key");
                assertThat(scene.row("1/failed_jobs").error()).isEqualTo("RuntimeException: mailbox is full");
                assertThat(scene.row("1/failed_jobs").name(Dimension.KIND)).isEqualTo("Mail");
                scene.contract().refuses("Laravel");

                database.execute("INSERT INTO mended VALUES ('failing-a'), ('failing-b')");
                Shell.run(
                        Shell.commandIn(Cli.run(home, "retry", url, "--job", "1/failed_jobs", "--reason", "test")),
                        application);
                watch.until(now ->
                        assertThat(now.reading().countOrZero(JobState.FAILED)).isOne());
                Shell.run(WORK, application);
                scene.assertRanOnce("fine", "slow", "failing-a");
                assertThat(moves(watch).arrived()).isZero();
            }
        }
    }

    private static Moves moves(Watching watch) {
        return watch.snapshots().stream()
                .map(Snapshot::reading)
                .filter(reading -> reading != null)
                .distinct()
                .map(reading -> reading.breakdown().whole().latest())
                .reduce(Moves.NONE, Moves::plus);
    }
}
