package weir.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.demo.EmbeddedServer;
import weir.demo.PostgresBinaries;
import weir.health.Examination;
import weir.health.HealthCheck;
import weir.health.HealthFinding;
import weir.testing.TestDatabase;
import weir.testing.TestDatabase.Index;
import weir.testing.TestServer;

/** The oldest and the newest PostgreSQL that Weir supports. */
class VersionsTest {
    /** Where the build leaves the archive. */
    private static final Path POSTGRES_13 = Path.of("target", "postgres-13");

    @TempDir
    Path home;

    @Test
    void postgres13() throws IOException {
        assumeTrue(Files.isDirectory(POSTGRES_13), "Maven fetches PostgreSQL 13 only on Linux, so this is skipped.");
        try (Stream<Path> archives = Files.list(POSTGRES_13)) {
            Path archive = archives.findFirst().orElseThrow();
            Path bin = PostgresBinaries.unpack(TestServer.HOME, () -> Files.newInputStream(archive));
            try (EmbeddedServer server =
                    EmbeddedServer.start(TestServer.HOME, bin, Map.of("timezone", "Pacific/Apia"))) {
                playOn(server.superuser(), 13);
                lockWaitsAreTimedWithoutWaitstart(server.superuser());
            }
        }
    }

    @Test
    void postgres18() {
        assumeTrue(System.getProperty("weir.postgres") == null, "-Dweir.postgres has chosen another version.");
        playOn(TestServer.shared(), 18);
    }

    private void playOn(Source server, int version) {
        Scenario.inEach(List.of(Index.values()), index -> {
            try (TestDatabase database = Scenario.load(server, index);
                    Scenario scenario = new Scenario(database, Profile.of(Scenario.operator(database)), home)) {
                scenario.play(index);
                scenario.awaitReading(reading ->
                        assertThat(reading.server().describe()).isEqualTo("PostgreSQL " + version + " primary"));
            }
        });
    }

    private static void lockWaitsAreTimedWithoutWaitstart(Source server) {
        try (TestDatabase database = TestDatabase.on(server).withPipeline();
                Handle holder = database.open()) {
            holder.begin().execute("UPDATE parse_jobs SET attempt = 9");
            CompletableFuture<?> worker = CompletableFuture.runAsync(
                    () -> database.execute("UPDATE parse_jobs SET attempt = 8"), Thread::startVirtualThread);

            Scenario.patiently().untilAsserted(() -> {
                HealthFinding finding = Examination.only(Examination.outcome(database.owner(), HealthCheck.LOCKS));
                assertThat((Double) Examination.fact(finding, "Longest wait")).isPositive();
            });

            holder.rollback();
            worker.join();
        }
    }
}
