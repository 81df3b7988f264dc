package weir.jobs.document;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import weir.jobs.JobFilter;
import weir.jobs.JobRow;
import weir.jobs.list.JobReader;
import weir.jobs.list.JobSort;
import weir.jobs.search.JobSearch;
import weir.mapping.QueueConnection;
import weir.model.JobState;
import weir.scan.Onlooker;
import weir.scan.Progress;
import weir.testing.TestDatabase;

class DocumentTest {
    private static Document read(QueueConnection connection, String name) {
        String key = JobSearch.find(connection, name, true, Progress.NONE, _ -> {})
                .hits()
                .getFirst()
                .job()
                .key();
        return new DocumentReader(connection).read(key, Progress.NONE).orElseThrow();
    }

    @Test
    void aPausedDocumentTellsOfItsFailedPage() {
        try (TestDatabase database = TestDatabase.empty().withPipeline().execute("""
                        INSERT INTO parse_jobs (id, document_id, state) VALUES (gen_random_uuid(), md5('doc1')::uuid, 'done')""");
                QueueConnection connection = database.attachAsReader()) {
            Document document = read(connection, "invoice-1.pdf");
            assertThat(document.jobs()).hasSize(2);
            assertThat(document.name(document.firstFailedPage().orElseThrow())).isEqualTo("Page 34 of 212");
            assertThat(document.summary(ZoneOffset.UTC))
                    .startsWith("""
                            invoice-1.pdf (tenant-1)
                            State: Partial, attempt 1
                            Pages: 178 queued, 33 done, 1 failed of 212
                            Page 34 failed: OCR timed out
                            """)
                    .contains("Job: " + document.job().key());
            assertThat(new DocumentReader(connection).read(new UUID(0, 0).toString(), Progress.NONE))
                    .isEmpty();
        }
    }

    @Test
    void theTimelineClaimsOnlyWhatTheRowProves() {
        try (TestDatabase database = TestDatabase.empty().withPipeline().execute("""
                        UPDATE parse_jobs SET started_at = enqueued_at + interval '20 s' WHERE state IN ('done', 'running', 'partial')""");
                QueueConnection connection = database.attachAsReader()) {
            Map.of(
                            1, List.of("Waiting", "Running, then paused"),
                            2, List.of("Waiting", "Running"),
                            3, List.of("Waiting and earlier attempts", "With a worker", "Waiting again"),
                            4, List.of("Waiting and running"),
                            6, List.of("Waiting"))
                    .forEach((n, names) -> assertThat(JobPhase.of(
                                    read(connection, "invoice-" + n + ".pdf").job()))
                            .extracting(JobPhase::name)
                            .isEqualTo(names));
            assertThat(JobPhase.of(read(connection, "invoice-5.pdf").job()))
                    .extracting(JobPhase::seconds)
                    .containsExactly(20.0, 40.0);
        }
    }

    @Test
    void pagesThatAreJobsAreFoundByAScanWhereNoIndexLeadsToThem() {
        try (TestDatabase database = TestDatabase.empty().execute("""
                        CREATE TABLE parse_jobs (id int PRIMARY KEY, document_id int, page_no int, state text, attempt int,
                                                 lease_expires timestamptz, enqueued_at timestamptz);
                        INSERT INTO parse_jobs SELECT n, n % 2, (n + 1) / 2, CASE WHEN n = 67 THEN 'failed' ELSE 'done' END, 1, NULL, now()
                        FROM generate_series(1, 1000) n""");
                QueueConnection connection = database.attachAsReader()) {
            DocumentReader reader = new DocumentReader(connection, Onlooker.STEPPED);
            Document alone = reader.read("1", Progress.NONE).orElseThrow();
            assertThat(alone.jobsComplete()).isFalse();
            assertThat(alone.summary(ZoneOffset.UTC)).contains("State: Unknown").doesNotContain("1 done");
            reader.findOtherJobs(alone.job(), Progress.NONE);
            Document whole = reader.read("1", Progress.NONE).orElseThrow();
            assertThat(whole.jobsComplete()).isTrue();
            assertThat(whole.state()).isEqualTo(JobState.PARTIAL);
            assertThat(whole.pagesByState()).isEqualTo(Map.of(JobState.DONE, 499, JobState.FAILED, 1));
            assertThat(whole.firstFailedPage().orElseThrow().job().key()).isEqualTo("67");
        }
    }

    @Test
    void hugeValuesAreCutInTheDatabase() {
        try (TestDatabase database = TestDatabase.empty().withPipeline().execute("""
                        ALTER TABLE parse_jobs ADD options jsonb, ADD body bytea, ADD "Odd: name" text;
                        UPDATE parse_jobs SET last_error = repeat('Stack trace ', 2500000), body = repeat('x', 100000)::bytea,
                                              options = '{"dpi": 300.10, "langs": ["de"]}' WHERE state = 'failed'""");
                QueueConnection connection = database.attachAsReader()) {
            JobRow job = read(connection, "invoice-4.pdf").job();
            assertThat(job.error()).hasSize(300);
            Map<String, ColumnValue> details = RowDetails.read(connection, job, null, Progress.NONE).job().stream()
                    .collect(Collectors.toMap(ColumnValue::name, detail -> detail));
            assertThat(details.get("last_error").text()).hasSize(RowDetails.CHARACTERS);
            assertThat(details.get("last_error").cut()).isTrue();
            assertThat(details.get("body").cut()).isTrue();
            assertThat(details.get("options").text()).contains("\n  \"dpi\" : 300.10,");
            assertThat(details.get("Odd: name").text()).isNull();
        }
    }

    @Test
    void aListOfWideRowsFetchesOnePageOfStarts() {
        // The rows share one compressed value, so that 1.5 GB of errors take little time to store.
        try (TestDatabase database = TestDatabase.empty().withPipeline().execute("""
                        CREATE TEMP TABLE wide AS SELECT repeat('e', 150000) AS error;
                        INSERT INTO parse_jobs (id, document_id, state, last_error)
                        SELECT gen_random_uuid(), md5('doc1')::uuid, 'failed', error FROM wide, generate_series(1, 10000)""");
                QueueConnection connection = database.attachAsReader()) {
            assertThat(new JobReader(connection)
                            .list(JobFilter.ALL, JobSort.ENQUEUED, true)
                            .after(null, 200, Progress.NONE, _ -> {}))
                    .hasSize(200)
                    .allSatisfy(listed -> assertThat(listed.job().error()).hasSize(300));
        }
    }

    @Test
    void jsonIsLaidOutAsFarAsItGoes() {
        assertThat(RowDetails.laidOut("{\"a\": 1, \"b\": \"cut he", true)).isEqualTo("{\n  \"a\" : 1, \"b\": \"cut he");
        assertThat(RowDetails.laidOut("[ERROR] not JSON", false)).isEqualTo("[ERROR] not JSON");
        assertThat(RowDetails.laidOut("[ERROR] not JSON", true)).isEqualTo("[ERROR] not JSON");
    }
}
