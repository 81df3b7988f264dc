package weir.browse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.action.Operator;
import weir.action.rules.ActionTarget;
import weir.action.rules.ActionType;
import weir.jobs.JobFilter;
import weir.jobs.JobRow;
import weir.jobs.document.ColumnValue;
import weir.jobs.document.Document;
import weir.jobs.document.DocumentReader;
import weir.jobs.document.RowDetails;
import weir.jobs.export.JobExport;
import weir.jobs.failures.FailureGroup;
import weir.jobs.failures.FailureGroups;
import weir.jobs.list.JobReader;
import weir.mapping.QueueConnection;
import weir.scan.Progress;
import weir.testing.Cli;
import weir.testing.TestDatabase;

/** Every secret in these tables starts with "hush". */
class SecretsHiddenTest {
    @TempDir
    Path home;

    private static TestDatabase pipeline() {
        return TestDatabase.empty().withPipeline().execute("""
                ALTER TABLE parse_jobs ADD api_key text DEFAULT 'hush-column', ADD max_tokens int DEFAULT 500,
                    ADD options jsonb DEFAULT '{"s3": {"secret": "hush-one", "url": "s3://ann:hush-two@bucket"}}';
                UPDATE documents SET filename = 'https://files/a.pdf?token=hush' WHERE id = md5('doc1')::uuid;
                UPDATE parse_pages SET last_error = 'OCR refused Authorization: Bearer hush' WHERE state = 'failed';
                UPDATE parse_jobs SET last_error = NULL WHERE state = 'partial';
                INSERT INTO parse_jobs (id, document_id, state, last_error)
                SELECT gen_random_uuid(), md5('doc2')::uuid, 'failed', CASE
                    WHEN n <= 4 THEN 'Refused token=hush' || n
                    WHEN n <= 7 THEN 'Refused s3_secret=hush-a'
                    WHEN n <= 9 THEN 'Refused s3_secret=hush-b'
                    ELSE repeat('x', 280) || ' password="hush and so on, beyond the cut"' END
                FROM generate_series(1, 10) n""");
    }

    private static List<JobRow> list(QueueConnection connection, JobFilter filter) {
        List<JobRow> jobs = new ArrayList<>();
        new JobReader(connection).walk(filter, Progress.NONE, jobs::addAll);
        return jobs;
    }

    @Test
    void listsExportsSummariesAndDetailsAreMasked() {
        try (TestDatabase database = pipeline();
                QueueConnection connection = database.attachAsReader()) {
            List<JobRow> jobs = list(connection, JobFilter.ALL);
            JobExport export = new JobExport(connection.queue());
            Path file = home.resolve("jobs.csv");
            export.write(file, write -> write.accept(jobs), _ -> {});
            Document document = new DocumentReader(connection)
                    .read(Operator.id(database, "job1"), Progress.NONE)
                    .orElseThrow();
            RowDetails details = RowDetails.read(connection, document.job(), 34, Progress.NONE);

            assertThat(Stream.of(jobs, export.table(jobs), document, document.summary(ZoneOffset.UTC), details))
                    .allSatisfy(shown ->
                            assertThat(shown.toString()).contains("***").doesNotContain("hush"));
            assertThat(file).content().contains("token=***").doesNotContain("hush");
            assertThat(details.job())
                    .extracting(ColumnValue::name, ColumnValue::text)
                    .contains(tuple("api_key", "***"), tuple("max_tokens", "500"));
        }
    }

    @Test
    void aMaskedGroupSelectsItsOwnJobsAndKeepsItsSecretFromTheJournal() {
        try (TestDatabase database = pipeline();
                Operator weir = new Operator(home, database.owner())) {
            List<FailureGroup> groups = FailureGroups.read(weir.connection, JobFilter.ALL, Progress.NONE, _ -> {})
                    .groups();
            assertThat(groups.toString()).doesNotContain("hush");
            assertThat(groups)
                    .extracting(FailureGroup::title, FailureGroup::count)
                    .contains(tuple("Refused token=…", 4L), tuple("Refused …=***", 3L), tuple("Refused …=***", 2L))
                    .contains(tuple("OCR refused Authorization: ***", 1L));
            groups.forEach(group -> assertThat(list(weir.connection, group.filter()))
                    .extracting(JobRow::key)
                    .containsExactlyInAnyOrderElementsOf(
                            group.latest().stream().map(JobRow::key).toList()));

            FailureGroup three = groups.stream()
                    .filter(group -> group.count() == 3)
                    .findAny()
                    .orElseThrow();
            weir.act(ActionType.RETRY, new ActionTarget.Matching(three.filter()));
            assertThat(database.count(
                            "SELECT count(*) FROM parse_jobs WHERE state = 'queued' AND last_error LIKE '%hush-a'"))
                    .isEqualTo(3);
            assertThat(database.count(
                            "SELECT count(*) FROM parse_jobs WHERE state = 'failed' AND last_error LIKE '%hush-b'"))
                    .isEqualTo(2);
            assertThat(weir.journal().toString()).contains("Refused …=***").doesNotContain("hush");
        }
    }

    @Test
    void findAndTheServersErrorsMaskAMappingsOwnKeysToo() throws IOException {
        Path mapping = Files.writeString(home.resolve("tasks.json"), """
                {"version": 1, "name": "tasks", "secret_keys": ["iban"], "jobs": {"table": "tasks",
                 "columns": {"key": "id", "state": "status", "enqueued_at": "created_at", "payload": "payload",
                             "error": {"sql": "CASE WHEN j.id = 2 THEN j.payload::text::int::text ELSE j.last_error END"}},
                 "states": {"queued": "pending", "done": "succeeded", "failed": "dead"}}}""");
        try (TestDatabase database = TestDatabase.empty().withTasks(0, 2, 0).execute("""
                UPDATE tasks SET last_error = 'No bank for IBAN=hush',
                    payload = jsonb_build_object('file', 'scan-' || id, 'iban', 'hush', 'api_key', repeat('hush', 99))""")) {
            String url = TestDatabase.url(database.reader());

            assertThat(Cli.run(home, "find", url, "scan-1", "--mapping", mapping.toString())
                            .out())
                    .contains("IBAN=***", "\"iban\": \"***\", \"api_key\": \"***")
                    .doesNotContain("hush");
            assertThat(Cli.run(home, "find", url, "scan-1", "--json", "--mapping", mapping.toString())
                            .out())
                    .contains("IBAN=***")
                    .doesNotContain("hush");
            assertThat(Cli.run(home, "find", url, "2", "--mapping", mapping.toString())
                            .err())
                    .contains("invalid input syntax", "***")
                    .doesNotContain("hush");
        }
    }
}
