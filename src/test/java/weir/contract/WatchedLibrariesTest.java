package weir.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.action.Operator;
import weir.action.preview.Preview;
import weir.action.rules.ActionType;
import weir.health.Doctor;
import weir.health.HealthThresholds;
import weir.health.Severity;
import weir.jobs.JobFilter;
import weir.jobs.JobRow;
import weir.jobs.document.RowDetails;
import weir.jobs.list.JobReader;
import weir.jobs.search.JobSearch;
import weir.mapping.QueueConnection;
import weir.model.Dimension;
import weir.model.JobState;
import weir.scan.Progress;
import weir.testing.Cli;
import weir.testing.Presets;
import weir.testing.Slow;
import weir.testing.TestDatabase;

/** The contract on the libraries that Weir only watches, and on an archive. */
@Slow
class WatchedLibrariesTest {
    static final Map<String, Truth> TRUTHS = Map.of(
            "solid-queue", new Truth("solid_queue_jobs t", "id", """
                    CASE WHEN finished_at IS NOT NULL THEN 'done'
                         WHEN id IN (SELECT job_id FROM solid_queue_claimed_executions) THEN 'running'
                         WHEN id IN (SELECT job_id FROM solid_queue_failed_executions) THEN 'failed'
                         WHEN id IN (SELECT job_id FROM solid_queue_ready_executions) AND queue_name <> 'paused' THEN 'queued'
                         ELSE 'scheduled' END"""),
            "laravel", new Truth("""
                    (SELECT id || '/jobs' AS key, CASE WHEN reserved_at IS NOT NULL THEN 'running'
                            WHEN available_at > date_part('epoch', now()) THEN 'scheduled' ELSE 'queued' END AS state FROM jobs
                     UNION ALL SELECT id || '/failed_jobs', 'failed' FROM failed_jobs) t""", "key", "state"),
            "good-job", new Truth("good_jobs t", "id", """
                    CASE WHEN error LIKE '%DiscardJobError%' THEN 'cancelled' WHEN finished_at IS NOT NULL AND error IS NOT NULL THEN 'failed'
                         WHEN finished_at IS NOT NULL THEN 'done' WHEN performed_at IS NOT NULL THEN 'running'
                         WHEN scheduled_at > utc() OR queue_name = 'paused' OR labels IS NOT NULL THEN 'scheduled' ELSE 'queued' END"""),
            "hangfire", new Truth("hangfire.job t", "id", """
                    CASE statename WHEN 'Enqueued' THEN 'queued' WHEN 'Processing' THEN 'running' WHEN 'Succeeded' THEN 'done'
                         WHEN 'Failed' THEN 'failed' WHEN 'Deleted' THEN 'cancelled' ELSE 'scheduled' END"""));

    @TempDir
    Path home;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            solid-queue | Solid Queue | MailJob         | IOError: mailbox is full               | worker-1:7
            good-job    | GoodJob     | MailJob         | IOError: mailbox is full               | worker-1:7
            hangfire    | Hangfire    | App.Mailer.Send | System.IO.IOException: mailbox is full | worker-1
            laravel     | Laravel     | App\\Jobs\\Mail | Exception: mailbox is full             |
            """)
    void countsListsAndFindsEveryJobAndWritesNone(
            String preset, String library, String kind, String error, String worker) {
        try (TestDatabase database = Presets.load(preset);
                Operator weir = new Operator(home, database.owner())) {
            QueueConnection connection = weir.connection;
            Contract contract = new Contract(database, weir, TRUTHS.get(preset));
            assertThat(connection.queue().mapping().name()).isEqualTo(preset);
            contract.reads();
            contract.refuses(library);

            List<JobRow> failed = listed(connection, JobFilter.ALL.withErrorText("mailbox"));
            assertThat(failed).extracting(JobRow::error).containsExactly(error, error);
            assertThat(failed)
                    .allMatch(
                            job -> kind.equals(job.name(Dimension.KIND)) && "emails".equals(job.name(Dimension.QUEUE)));
            assertThat(found(connection, failed.getFirst().key()))
                    .contains(failed.getFirst().key());
            assertThat(found(connection, "@example.com"))
                    .contains(failed.getFirst().key());
            assertThat(RowDetails.read(connection, failed.getFirst(), null, Progress.NONE)
                            .job())
                    .isNotEmpty();

            List<JobRow> running = listed(connection, JobFilter.ALL.withStates(JobState.RUNNING));
            assertThat(running).extracting(job -> job.name(Dimension.WORKER)).contains(worker);
            assertThat(running).extracting(JobRow::leaseExpired).containsExactlyInAnyOrder(true, false);
            assertThat(running).extracting(JobRow::attempt).containsOnly(1);

            assertThat(connection.namedQueues().entries())
                    .extracting(queue -> queue.name() + " " + queue.queued() + " "
                            + (queue.oldestWait() == null
                                    ? 0
                                    : queue.oldestWait().toMinutes() / 5))
                    .startsWith("emails 3 2", "reports 2 0");
            assertThat(new Doctor(HealthThresholds.USUAL)
                            .examine(connection, Progress.NONE)
                            .findings())
                    .noneMatch(finding -> finding.title().contains("index") && finding.severity() != Severity.NOTICE);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            solid-queue | retry | failed | SolidQueue::FailedExecution.where(job_id: ['5', '6']).find_each(&:retry)
            hangfire    | retry | failed,running | foreach (var id in new[] { "5", "6" }) _ = BackgroundJob.Requeue(id, "Failed");
            hangfire    | cancel | done | There is nothing to cancel: the library's command takes only queued or scheduled jobs that have a plain id.
            laravel     | cancel | queued | Weir does not change Laravel's jobs, since a retry must rewrite the job's PHP payload.
            """)
    void aRefusalGivesTheLibrarysOwnCommandForTheJobsThatItTakes(
            String preset, String action, String states, String last) {
        try (TestDatabase database = Presets.load(preset)) {
            Map<String, String> before = TRUTHS.get(preset).states(database);

            Cli refused = Cli.run(
                    home,
                    action,
                    TestDatabase.url(Presets.reader(database)),
                    "--state",
                    states,
                    "--reason",
                    "test",
                    "--yes");

            assertThat(Shell.commandIn(refused)).isEqualTo(last);
            assertThat(refused.err().contains("Left out: 2 jobs")).isEqualTo(states.contains("running"));
            assertThat(TRUTHS.get(preset).states(database)).isEqualTo(before);
        }
    }

    @Test
    void anIdStaysOneWordWhateverItHolds() throws IOException {
        try (TestDatabase database = Presets.load("laravel").execute("""
                UPDATE failed_jobs SET payload = CASE id WHEN 1 THEN '{"uuid":"-x it''s $(id) `id` \\; *"}'
                                                         ELSE E'{"uuid":"two\\nlines"}' END""")) {
            Cli refused =
                    Cli.run(home, "retry", TestDatabase.url(database.owner()), "--state", "failed", "--reason", "test");

            assertThat(refused.err()).contains("Left out: 1 job");
            assertThat(Shell.run("php() { printf '<%s>' \"$@\"; }; " + Shell.commandIn(refused), Map.of()))
                    .isEqualTo("<artisan><queue:retry><--><-x it's $(id) `id` \\; *>");
        }
    }

    @Test
    void anArchiveIsCountedListedAndSearchedAndNeverWritten() {
        try (TestDatabase database = Presets.load("pg-boss").execute("""
                        UPDATE pgboss.version SET version = 24;
                        UPDATE pgboss.job SET blocked = false;
                        UPDATE pgboss.queue SET paused_on = NULL;
                        CREATE TABLE pgboss.archive AS SELECT *, now() AS archived_on FROM pgboss.job WHERE state > 'active';
                        UPDATE pgboss.archive SET id = gen_random_uuid(), data = '{"file": "old.pdf"}';
                        CREATE VIEW everything AS SELECT name, id, state, start_after FROM pgboss.job
                        UNION ALL SELECT name, id, state, start_after FROM pgboss.archive""");
                Operator weir = new Operator(home, database.owner())) {
            String key = "replace(replace(name, '%', '%25'), '/', '%2F') || '/' || id";
            new Contract(database, weir, new Truth("everything t", key, Truth.PG_BOSS.state())).reads();
            assertThat(found(weir.connection, "old.pdf")).hasSize(7);

            Preview retry = weir.preview(ActionType.RETRY, Operator.all(JobState.FAILED));
            assertThat(retry.notes()).anyMatch(note -> note.contains("No action reaches the jobs in pgboss.archive"));
            assertThat(weir.apply(retry).outcome().changed()).isEqualTo(2);
            assertThat(listed(weir.connection, JobFilter.ALL.withStates(JobState.FAILED)))
                    .hasSize(2);
        }
    }

    private static List<JobRow> listed(QueueConnection connection, JobFilter filter) {
        List<JobRow> jobs = new ArrayList<>();
        new JobReader(connection).walk(filter, Progress.NONE, jobs::addAll);
        return jobs;
    }

    private static List<String> found(QueueConnection connection, String typed) {
        return JobSearch.find(connection, typed, true, Progress.NONE, _ -> {}).hits().stream()
                .map(hit -> hit.job().key())
                .toList();
    }
}
