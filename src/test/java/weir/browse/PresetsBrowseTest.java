package weir.browse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.health.Doctor;
import weir.health.Limits;
import weir.health.Severity;
import weir.mapping.Attachment;
import weir.mapping.Field;
import weir.queue.JobState;
import weir.testing.Presets;
import weir.testing.TestDatabase;

class PresetsBrowseTest {
    @ParameterizedTest
    @CsvSource({
        "pg-boss, 17, mailbox is full",
        "graphile-worker, 12, mailbox is full",
        "db-scheduler, 10,",
        "river, 17, mailbox is full",
        "oban, 17, mailbox is full",
        "kestra, 22,",
        "kestra-2, 11,"
    })
    void listsFindsAndOpensEveryJob(String preset, int all, String error) {
        try (TestDatabase database = Presets.load(preset);
                Attachment attachment = Presets.attach(database.owner(), null)) {
            for (Sort sort : List.of(Sort.ENQUEUED, Sort.KEY, Sort.STATE)) {
                assertThat(paged(attachment, JobFilter.ALL, sort))
                        .extracting(JobRow::key)
                        .hasSize(all)
                        .doesNotHaveDuplicates();
            }
            List<JobRow> queued = paged(attachment, JobFilter.ALL.withStates(JobState.QUEUED), Sort.ENQUEUED);
            assertThat(queued).hasSize(5).allMatch(job -> job.finishedAt() == null && job.queue() != null);
            for (JobRow job : queued) {
                assertThat(keys(attachment, job.key())).contains(job.key());
                assertThat(Details.read(attachment, job, null, Progress.NONE).job())
                        .isNotEmpty();
            }
            assertThat(paged(attachment, JobFilter.ALL.withStates(JobState.FAILED), Sort.ENQUEUED))
                    .extracting(JobRow::error)
                    .isEqualTo(error == null ? List.of() : List.of(error, error));
            if (attachment.queue().has(Field.PAYLOAD)) {
                assertThat(find(attachment, "\"to\":\"USER3@example.com\"").hits())
                        .isNotEmpty()
                        .allMatch(hit -> hit.job().payload().contains("user3@"));
            }
            assertThat(new Doctor(Limits.USUAL).examine(attachment).findings())
                    .noneMatch(finding -> finding.title().contains("index") && finding.severity() != Severity.NOTICE);
        }
    }

    @Test
    void findsAJobByItsOwnPartOfTheKeyWithinTheChosenQueue() {
        try (TestDatabase database = Presets.load("pg-boss");
                Attachment all = Presets.attach(database.owner(), null);
                Attachment emails = Presets.attach(database.owner(), "emails")) {
            String id = database.rows("SELECT id FROM pgboss.job WHERE state = 'retry'")
                    .getFirst()
                    .get("id")
                    .toString();

            Found found = find(all, "job " + id + " threw");
            assertThat(found.hits()).extracting(hit -> hit.job().key()).containsExactly("reports%2F100%25/" + id);
            assertThat(found.missing()).isEmpty();
            assertThat(find(emails, id).missing()).containsExactly(id);
            assertThat(keys(all, "emails/nonsense")).isEmpty();
        }
    }

    @Test
    void aNumberInAPayloadIsMatchedWhole() {
        try (TestDatabase database = Presets.load("river")
                        .execute("INSERT INTO river_job (id, args) VALUES (100, '{\"article\": 17}'),"
                                + " (101, '{\"article\": 170}'), (102, '{\"invoice\": 9017}')");
                Attachment attachment = Presets.attach(database.owner(), null)) {
            assertThat(keys(attachment, "article 17")).contains("100").doesNotContain("101", "102");
            assertThat(keys(attachment, "9017")).containsExactly("102");
        }
    }

    @Test
    void tasksThatKeepFailingAreAmongTheFailuresThoughNoneIsFailed() {
        try (TestDatabase database = Presets.load("db-scheduler");
                Attachment attachment = Presets.attach(database.owner(), null)) {
            Failures.Report report = Failures.read(attachment, JobFilter.ALL, Progress.NONE, _ -> {});

            assertThat(report.stopped()).isZero();
            assertThat(report.groups()).singleElement().matches(group -> group.isWaiting() && group.count() == 2);
        }
    }

    @Test
    void saysWhichColumnATimeFilterLacks() {
        try (TestDatabase database = Presets.load("db-scheduler");
                Attachment attachment = Presets.attach(database.owner(), null)) {
            assertThatThrownBy(() -> JobFilter.ALL.withSince(Instant.EPOCH).on(attachment.queue()))
                    .hasMessageContaining("no column for \"enqueued_at\"");
        }
    }

    private static List<JobRow> paged(Attachment attachment, JobFilter filter, Sort sort) {
        JobList list = new Jobs(attachment).list(filter, sort, true);
        List<Listed> all = new ArrayList<>();
        for (List<Listed> page = list.after(null, 7, Progress.NONE, _ -> {});
                !page.isEmpty();
                page = list.after(page.getLast(), 7, Progress.NONE, _ -> {})) {
            all.addAll(page);
        }
        return JobRows.jobs(all);
    }

    private static Found find(Attachment attachment, String text) {
        return Search.find(attachment, text, true, Progress.NONE, _ -> {});
    }

    private static List<String> keys(Attachment attachment, String text) {
        return find(attachment, text).hits().stream()
                .map(hit -> hit.job().key())
                .toList();
    }
}
