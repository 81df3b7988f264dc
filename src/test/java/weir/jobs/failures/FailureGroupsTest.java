package weir.jobs.failures;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import weir.jobs.JobFilter;
import weir.jobs.JobRow;
import weir.jobs.list.JobReader;
import weir.mapping.QueueConnection;
import weir.model.Dimension;
import weir.scan.Progress;
import weir.testing.Presets;
import weir.testing.TestDatabase;

class FailureGroupsTest {
    private static List<FailureGroup> groupsThatTheirFiltersSelect(QueueConnection connection) {
        List<FailureGroup> groups = FailureGroups.read(connection, JobFilter.ALL, Progress.NONE, _ -> {})
                .groups();
        for (FailureGroup group : groups) {
            List<JobRow> selected = new ArrayList<>();
            new JobReader(connection).walk(group.filter(), Progress.NONE, selected::addAll);
            assertThat(selected).as(group.title()).hasSize((int) group.count());
        }
        return groups;
    }

    @Test
    void likeErrorsMeet() {
        try (TestDatabase database = TestDatabase.empty().withPipeline().execute("""
                        UPDATE parse_jobs SET attempt = 7 WHERE id = md5('job3')::uuid;
                        UPDATE parse_jobs SET last_error = NULL WHERE id = md5('job1')::uuid;
                        INSERT INTO parse_jobs (id, document_id, state, last_error)
                        SELECT gen_random_uuid(), md5('doc' || 1 + n % 3)::uuid, 'failed', CASE
                            WHEN n <= 7 THEN 'Request ' || gen_random_uuid() || ' took ' || n * 1.5 || 's' || chr(13) || chr(10) || md5(n::text)
                            WHEN n <= 10 THEN 'Cannot open ' || repeat('a', n) || '.PDF from https://x.example/' || repeat('b', n)
                            WHEN n = 11 THEN ' ' END
                        FROM generate_series(1, 12) n""");
                QueueConnection connection = database.attachAsReader()) {
            List<FailureGroup> groups = groupsThatTheirFiltersSelect(connection);
            assertThat(groups.getFirst().killsWorkers()).isTrue();
            assertThat(groups.subList(1, groups.size()))
                    .extracting(FailureGroup::title, FailureGroup::count)
                    .containsExactly(
                            tuple("Request … took …", 7L),
                            tuple("Cannot open … from …", 3L),
                            tuple("No error recorded", 2L),
                            tuple("OCR timed out", 1L),
                            tuple("The PDF is encrypted", 1L));
            assertThat(groups.get(1).countsBy(Dimension.TENANT)).hasSize(3).startsWith(Map.entry("tenant-2", 3L));

            List<JobRow> byText = new ArrayList<>();
            new JobReader(connection).walk(JobFilter.ALL.withErrorText("ocr TIMED"), Progress.NONE, byText::addAll);
            assertThat(byText).extracting(JobRow::fileName).containsExactly("invoice-1.pdf");
        }
    }

    @Test
    void codesKeepGroupsApartWhileIdsCountsAndTimesFold() {
        Map<String, String> titles = Map.ofEntries(
                Map.entry("HTTP 404 for job 7781", "HTTP 404 for job …"),
                Map.entry("HTTP 503 for job 7782", "HTTP 503 for job …"),
                Map.entry("HTTP 503 for job 404", "HTTP 503 for job …"),
                Map.entry("HTTP/1.1 429 from http://ocr:503/a at 09:05:01", "HTTP/1.1 429 from … at …"),
                Map.entry(
                        "Request failed with status code 500 after 450 ms",
                        "Request failed with status code 500 after … ms"),
                Map.entry("{\"statusCode\":403,\"id\":502}", "{\"statusCode\":403,\"id\":…}"),
                Map.entry("OCR answered 502 Bad Gateway (request 9f3c)", "OCR answered 502 Bad Gateway (request …)"),
                Map.entry("404 Client Error: try 2 of 5", "404 Client Error: try … of …"),
                Map.entry("[Errno 111] exit code 137, signal 9", "[Errno 111] exit code 137, signal 9"),
                Map.entry("SQLSTATE[40P01] ORA-00942 Error 1062", "SQLSTATE[40P01] ORA-00942 Error 1062"),
                Map.entry("Page 404 not found: query returned 500 rows", "Page … not found: query returned … rows"),
                Map.entry("Error: 12 pages lack barcode 5521", "Error: … pages lack barcode …"),
                Map.entry("Error 2027-01-04 status e1234567-0000 in e503.pdf", "Error … status … in …"));
        try (TestDatabase database = TestDatabase.empty().withPipeline().execute("TRUNCATE parse_jobs CASCADE");
                QueueConnection connection = database.attachAsReader()) {
            titles.keySet()
                    .forEach(error -> database.execute("INSERT INTO parse_jobs (id, document_id, state, last_error)"
                            + " VALUES (gen_random_uuid(), md5('doc1')::uuid, 'failed', '" + error + "')"));

            assertThat(groupsThatTheirFiltersSelect(connection))
                    .hasSize(titles.size() - 1)
                    .allSatisfy(group -> assertThat(group.latest())
                            .allSatisfy(job -> assertThat(group.title()).isEqualTo(titles.get(job.error()))));
        }
    }

    @Test
    void jobsWithNoAttemptNumberAreAGroupThatSelectsNoOthers() {
        try (TestDatabase database = TestDatabase.empty()
                        .withParseJobs(1000, 5, TestDatabase.Index.NONE)
                        .execute("""
        ALTER TABLE parse_jobs ALTER attempt DROP NOT NULL;
        UPDATE parse_jobs SET attempt = NULL WHERE id = md5('job200')::uuid""");
                QueueConnection connection = database.attachAsReader()) {
            assertThat(groupsThatTheirFiltersSelect(connection))
                    .extracting(FailureGroup::title, FailureGroup::count)
                    .contains(tuple("Failed on attempt 5", 4L), tuple("Failed on attempt 0", 1L));
        }
    }

    @Test
    void aGroupNamesNoStateThatItsQueueLacks() {
        try (TestDatabase database = Presets.load("graphile-worker");
                QueueConnection connection = Presets.attach(database.owner(), null)) {
            assertThat(groupsThatTheirFiltersSelect(connection))
                    .extracting(group -> group.filter().describe(ZoneOffset.UTC))
                    .anyMatch(words -> words.startsWith("failed jobs"))
                    .noneMatch(words -> words.contains("partial"));
        }
    }

    @Test
    void aTableWithNoErrorsIsGroupedByStateAndAttempt() {
        try (TestDatabase database = TestDatabase.empty().withParseJobs(1000, 5, TestDatabase.Index.NONE);
                QueueConnection connection = database.attachAsReader()) {
            List<FailureGroup> groups = groupsThatTheirFiltersSelect(connection);
            assertThat(groups)
                    .extracting(FailureGroup::title, FailureGroup::count)
                    .containsExactly(tuple("Partial on attempt 1", 15L), tuple("Failed on attempt 5", 5L));
            assertThat(groups.getLast().first()).isBefore(groups.getLast().last());
        }
    }
}
