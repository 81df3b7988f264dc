package weir.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.jobrunr.dashboard.JobRunrDashboardWebServerConfiguration.usingStandardDashboardConfiguration;

import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jobrunr.configuration.JobRunr;
import org.jobrunr.configuration.JobRunrConfiguration;
import org.jobrunr.jobs.JobId;
import org.jobrunr.jobs.annotations.Job;
import org.jobrunr.jobs.filters.RetryFilter;
import org.jobrunr.jobs.lambdas.JobRequest;
import org.jobrunr.jobs.lambdas.JobRequestHandler;
import org.jobrunr.scheduling.JobRequestScheduler;
import org.jobrunr.server.BackgroundJobServerConfiguration;
import org.jobrunr.storage.sql.postgres.PostgresStorageProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.ds.PGSimpleDataSource;
import weir.action.Operator;
import weir.action.TrustedMappings;
import weir.mapping.spec.MappingFiles;
import weir.model.Dimension;
import weir.model.JobState;
import weir.testing.Cli;
import weir.testing.Slow;
import weir.testing.TestDatabase;

/** Against the real JobRunr. It keeps a job's state in JSON too, and its server stops if the state column disagrees. */
@Slow
public class JobRunrTest {
    private static final Truth TRUTH = new Truth("jobrunr_jobs t", "id", """
            CASE state WHEN 'ENQUEUED' THEN 'queued' WHEN 'PROCESSING' THEN 'running' WHEN 'SUCCEEDED' THEN 'done'
                 WHEN 'DELETED' THEN CASE WHEN jobasjson LIKE '%SucceededState%' THEN 'done' ELSE 'cancelled' END ELSE lower(state) END""");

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

    /** Fails at its first run and then waits an hour, or holds its worker until the server stops. */
    public record Print(boolean hangs) implements JobRequest {
        @Override
        public Class<Printer> getJobRequestHandler() {
            return Printer.class;
        }
    }

    public static class Printer implements JobRequestHandler<Print> {
        @Override
        public void run(Print print) throws InterruptedException {
            if (print.hangs()) {
                Thread.sleep(Duration.ofHours(1));
            }
            throw new IllegalStateException("Out of \0 paper");
        }
    }

    @Test
    void itsPresetReadsEveryStateAndItsCommandsReachTheDashboard() throws IOException {
        int port;
        try (ServerSocket free = new ServerSocket(0)) {
            port = free.getLocalPort();
        }
        try (TestDatabase database = TestDatabase.empty()) {
            JobRequestScheduler scheduler = configure(database)
                    .useDashboard(
                            usingStandardDashboardConfiguration().andPort(port).andAllowAnonymousDataUsage(false))
                    .initialize()
                    .getJobRequestScheduler();
            try (Operator weir = new Operator(home, database.owner())) {
                String failed = scheduler.enqueue(new Scan(true)).toString();
                JobId purged = scheduler.enqueue(new Scan(false));
                scheduler.enqueue(new Scan(false));
                String backingOff = scheduler.enqueue(new Print(false)).toString();
                String running = scheduler.enqueue(new Print(true)).toString();
                String later = scheduler
                        .schedule(Instant.now().plus(Duration.ofDays(1)), new Scan(false))
                        .toString();
                awaitStates(database, 2, 1);
                await().atMost(Duration.ofMinutes(1))
                        .until(() -> TRUTH.states(database).get(running).equals("running")
                                && TRUTH.states(database).get(backingOff).equals("scheduled"));
                JobRunr.getBackgroundJobServer().pauseProcessing();
                scheduler.delete(purged);
                scheduler.enqueue(new Scan(false));

                Scene scene = new Scene(database, weir, TRUTH, "id");
                assertThat(weir.connection.queue().mapping().name()).isEqualTo("jobrunr");
                scene.contract().reads();
                scene.contract().refuses("JobRunr");
                assertThat(scene.row(failed).error()).isEqualTo("java.lang.IllegalStateException: OCR timed out");
                assertThat(scene.row(failed).name(Dimension.KIND)).isEqualTo(Scanner.class.getName() + ".run");
                assertThat(scene.row(backingOff).error()).endsWith("paper");
                assertThat(scene.row(running).attempt()).isOne();
                assertThat(scene.row(running).name(Dimension.WORKER)).isNotBlank();
                assertThat(scene.row(running).leaseExpired()).isFalse();
                assertThat(scene.row(purged.toString()))
                        .satisfies(job -> assertThat(job.finishedAt()).isAfter(job.startedAt()));

                Map<String, String> dashboard =
                        Map.of("JOBRUNR_DASHBOARD", "http://127.0.0.1:" + port, "no_proxy", "*");
                String url = TestDatabase.url(database.owner());
                Shell.run(
                        Shell.commandIn(Cli.run(home, "retry", url, "--state", "failed", "--reason", "test")),
                        dashboard);
                Shell.run(Shell.commandIn(Cli.run(home, "cancel", url, "--job", later, "--reason", "test")), dashboard);
                assertThat(scene.row(failed).state()).isEqualTo(JobState.QUEUED);
                assertThat(scene.row(later).state()).isEqualTo(JobState.CANCELLED);
            } finally {
                JobRunr.destroy();
            }
        }
    }

    @Test
    void noRetryReachesItsTableAndItsServerRunsOn() throws IOException {
        try (TestDatabase database = TestDatabase.empty()) {
            JobRequestScheduler scheduler = configure(database).initialize().getJobRequestScheduler();
            try {
                scheduler.enqueue(new Scan(true));
                scheduler.enqueue(new Scan(false));
                awaitStates(database, 1, 1);
                String url = TestDatabase.url(database.owner());
                Path detected = home.resolve("detected.json");
                Cli detection = Cli.run(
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
                assertThat(detected).as(detection.err()).exists();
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

    private static JobRunrConfiguration configure(TestDatabase database) {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl("jdbc:postgresql://" + database.owner().address() + "/"
                + database.owner().database());
        source.setUser(database.owner().user());
        source.setPassword(database.owner().password());
        return JobRunr.configure()
                .withJobFilter(new RetryFilter(10, 3600))
                .useStorageProvider(new PostgresStorageProvider(source))
                .useBackgroundJobServer(BackgroundJobServerConfiguration.usingStandardBackgroundJobServerConfiguration()
                        .andWorkerCount(2)
                        .andPollIntervalInSeconds(5)
                        .andInterruptJobsAwaitDurationOnStopBackgroundJobServer(Duration.ofMillis(1)));
    }

    private static void awaitStates(TestDatabase database, long succeeded, long failed) {
        String count = "SELECT count(*) FROM jobrunr_jobs WHERE state = ";
        await().atMost(Duration.ofMinutes(1))
                .until(() -> database.count(count + "'SUCCEEDED'") == succeeded
                        && database.count(count + "'FAILED'") == failed);
    }
}
