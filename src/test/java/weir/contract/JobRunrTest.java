package weir.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.jobrunr.configuration.JobRunr;
import org.jobrunr.jobs.annotations.Job;
import org.jobrunr.jobs.lambdas.JobRequest;
import org.jobrunr.jobs.lambdas.JobRequestHandler;
import org.jobrunr.scheduling.JobRequestScheduler;
import org.jobrunr.server.BackgroundJobServerConfiguration;
import org.jobrunr.storage.sql.postgres.PostgresStorageProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.ds.PGSimpleDataSource;
import weir.action.TrustedMappings;
import weir.mapping.spec.MappingFiles;
import weir.testing.Cli;
import weir.testing.TestDatabase;

/** JobRunr keeps a job's state in JSON, and its server stops if the state column disagrees. */
public class JobRunrTest {
    @TempDir
    Path home;

    public record Scan(boolean fails) implements JobRequest {
        @Override
        public Class<Scanner> getJobRequestHandler() {
            return Scanner.class;
        }
    }

    public static class Scanner implements JobRequestHandler<Scan> {
        @Override
        @Job(retries = 0)
        public void run(Scan scan) {
            if (scan.fails()) {
                throw new IllegalStateException("OCR timed out");
            }
        }
    }

    @Test
    void noRetryReachesItsTableAndItsServerRunsOn() throws IOException {
        try (TestDatabase database = TestDatabase.empty()) {
            JobRequestScheduler scheduler = start(database);
            try {
                scheduler.enqueue(new Scan(true));
                scheduler.enqueue(new Scan(false));
                awaitStates(database, 1, 1);
                String url = TestDatabase.url(database.owner());
                Path detected = home.resolve("detected.json");
                Cli.run(
                        home,
                        "detect",
                        url,
                        "--table",
                        "jobrunr_jobs",
                        "--zone",
                        "UTC",
                        "--state",
                        "ENQUEUED=queued",
                        "--delivery",
                        "poll",
                        "--out",
                        detected.toString());
                Path earlier = Files.writeString(home.resolve("earlier.json"), """
                        {"version": 1, "name": "jobrunr_jobs", "jobs": {"table": "jobrunr_jobs", "time_zone": "UTC",
                         "columns": {"key": "id", "state": "state", "enqueued_at": "createdat"},
                         "states": {"queued": "ENQUEUED", "done": "SUCCEEDED", "failed": "FAILED"}}}""");

                for (Path file : new Path[] {detected, earlier}) {
                    Cli retry = Cli.run(
                            home,
                            "retry",
                            url,
                            "--state",
                            "failed",
                            "--reason",
                            "test",
                            "--yes",
                            "--delivery",
                            "poll",
                            "--mapping",
                            file.toString(),
                            "--trust-mapping",
                            TrustedMappings.fingerprint(MappingFiles.named(file.toString())));
                    assertThat(retry.exitCode()).isEqualTo(2);
                    assertThat(retry.err()).contains("jobasjson holds a copy", "the column version");
                }

                scheduler.enqueue(new Scan(false));
                awaitStates(database, 2, 1);
                assertThat(JobRunr.getBackgroundJobServer().isRunning()).isTrue();
            } finally {
                JobRunr.destroy();
            }
        }
    }

    private static JobRequestScheduler start(TestDatabase database) {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl("jdbc:postgresql://" + database.owner().address() + "/"
                + database.owner().database());
        source.setUser(database.owner().user());
        source.setPassword(database.owner().password());
        return JobRunr.configure()
                .useStorageProvider(new PostgresStorageProvider(source))
                .useBackgroundJobServer(BackgroundJobServerConfiguration.usingStandardBackgroundJobServerConfiguration()
                        .andWorkerCount(2)
                        .andPollIntervalInSeconds(5))
                .initialize()
                .getJobRequestScheduler();
    }

    private static void awaitStates(TestDatabase database, long succeeded, long failed) {
        String count = "SELECT count(*) FROM jobrunr_jobs WHERE state = ";
        await().atMost(Duration.ofMinutes(1))
                .until(() -> database.count(count + "'SUCCEEDED'") == succeeded
                        && database.count(count + "'FAILED'") == failed);
    }
}
