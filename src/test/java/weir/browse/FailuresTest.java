package weir.browse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import weir.mapping.Attachment;
import weir.testing.TestDatabase;

class FailuresTest {
    private static List<FailureGroup> groupsThatTheirFiltersSelect(Attachment attachment) {
        List<FailureGroup> groups =
                Failures.read(attachment, JobFilter.ALL, Progress.NONE, _ -> {}).groups();
        for (FailureGroup group : groups) {
            List<JobRow> selected = new ArrayList<>();
            new Jobs(attachment).walk(group.filter(), Progress.NONE, selected::addAll);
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
                Attachment attachment = database.attachAsReader()) {
            List<FailureGroup> groups = groupsThatTheirFiltersSelect(attachment);
            assertThat(groups.getFirst().killsWorkers()).isTrue();
            assertThat(groups.subList(1, groups.size()))
                    .extracting(FailureGroup::title, FailureGroup::count)
                    .containsExactly(
                            tuple("Request # took #", 7L),
                            tuple("Cannot open # from #", 3L),
                            tuple("No error recorded", 2L),
                            tuple("OCR timed out", 1L),
                            tuple("The PDF is encrypted", 1L));
            assertThat(groups.get(1).tenants()).hasSize(3).startsWith(Map.entry("tenant-2", 3L));

            List<JobRow> byText = new ArrayList<>();
            new Jobs(attachment).walk(JobFilter.ALL.withErrorText(" ocr TIMED "), Progress.NONE, byText::addAll);
            assertThat(byText).extracting(JobRow::fileName).containsExactly("invoice-1.pdf");
        }
    }

    @Test
    void aTableWithNoErrorsIsGroupedByStateAndAttempt() {
        try (TestDatabase database = TestDatabase.empty().withParseJobs(1000, 5, TestDatabase.Index.NONE);
                Attachment attachment = database.attachAsReader()) {
            List<FailureGroup> groups = groupsThatTheirFiltersSelect(attachment);
            assertThat(groups)
                    .extracting(FailureGroup::title, FailureGroup::count)
                    .containsExactly(tuple("Partial on attempt 1", 15L), tuple("Failed on attempt 5", 5L));
            assertThat(groups.getLast().first()).isBefore(groups.getLast().last());
        }
    }
}
