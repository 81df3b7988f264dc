package weir.jobs.list;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.health.Doctor;
import weir.health.HealthThresholds;
import weir.health.Severity;
import weir.jobs.JobFilter;
import weir.jobs.JobRow;
import weir.jobs.document.RowDetails;
import weir.jobs.failures.FailureGroups;
import weir.jobs.search.JobSearch;
import weir.jobs.search.SearchResult;
import weir.mapping.QueueConnection;
import weir.model.Dimension;
import weir.model.Field;
import weir.model.JobState;
import weir.scan.Progress;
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
        "que, 14, mailbox is full",
        "django-tasks, 16, mailbox is full",
        "kestra, 22,",
        "kestra-2, 11,"
    })
    void listsFindsAndOpensEveryJob(String preset, int all, String error) {
        try (TestDatabase database = Presets.load(preset);
                QueueConnection connection = Presets.attach(database.owner(), null)) {
            for (JobSort sort : List.of(JobSort.ENQUEUED, JobSort.KEY, JobSort.STATE)) {
                assertThat(paged(connection, JobFilter.ALL, sort))
                        .extracting(JobRow::key)
                        .hasSize(all)
                        .doesNotHaveDuplicates();
            }
            List<JobRow> queued = paged(connection, JobFilter.ALL.withStates(JobState.QUEUED), JobSort.ENQUEUED);
            assertThat(queued)
                    .hasSize(5)
                    .allMatch(job -> job.finishedAt() == null && job.name(Dimension.QUEUE) != null);
            for (JobRow job : queued) {
                assertThat(keys(connection, job.key())).contains(job.key());
                assertThat(RowDetails.read(connection, job, null, Progress.NONE).job())
                        .isNotEmpty();
            }
            assertThat(paged(connection, JobFilter.ALL.withStates(JobState.FAILED), JobSort.ENQUEUED))
                    .extracting(JobRow::error)
                    .isEqualTo(error == null ? List.of() : List.of(error, error));
            if (connection.queue().capabilities().records(Field.PAYLOAD)) {
                assertThat(find(connection, "\"to\":\"USER3@example.com\"").hits())
                        .isNotEmpty()
                        .allMatch(hit -> hit.job().payload().contains("user3@"));
            }
            assertThat(new Doctor(HealthThresholds.USUAL)
                            .examine(connection, Progress.NONE)
                            .findings())
                    .noneMatch(finding -> finding.title().contains("index") && finding.severity() != Severity.NOTICE);
        }
    }

    @Test
    void findsAJobByItsOwnPartOfTheKeyWithinTheChosenQueue() {
        try (TestDatabase database = Presets.load("pg-boss");
                QueueConnection all = Presets.attach(database.owner(), null);
                QueueConnection emails = Presets.attach(database.owner(), "emails")) {
            String id = database.rows("SELECT id FROM pgboss.job WHERE state = 'retry'")
                    .getFirst()
                    .get("id")
                    .toString();

            SearchResult found = find(all, "job " + id + " threw");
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
                QueueConnection connection = Presets.attach(database.owner(), null)) {
            assertThat(keys(connection, "article 17")).contains("100").doesNotContain("101", "102");
            assertThat(keys(connection, "9017")).containsExactly("102");
        }
    }

    @Test
    void tasksThatKeepFailingAreAmongTheFailuresThoughNoneIsFailed() {
        try (TestDatabase database = Presets.load("db-scheduler");
                QueueConnection connection = Presets.attach(database.owner(), null)) {
            FailureGroups.Report report = FailureGroups.read(connection, JobFilter.ALL, Progress.NONE, _ -> {});

            assertThat(report.stopped()).isZero();
            assertThat(report.groups()).singleElement().matches(group -> group.isWaiting() && group.count() == 2);
        }
    }

    @Test
    void saysWhichColumnATimeFilterLacks() {
        try (TestDatabase database = Presets.load("db-scheduler");
                QueueConnection connection = Presets.attach(database.owner(), null)) {
            assertThatThrownBy(() -> JobFilter.ALL.withSince(Instant.EPOCH).on(connection.queue()))
                    .hasMessageContaining("no column for \"enqueued_at\"");
        }
    }

    private static List<JobRow> paged(QueueConnection connection, JobFilter filter, JobSort sort) {
        JobList list = new JobReader(connection).list(filter, sort, true);
        List<ListedJob> all = new ArrayList<>();
        for (List<ListedJob> page = list.after(null, 7, Progress.NONE, _ -> {});
                !page.isEmpty();
                page = list.after(page.getLast(), 7, Progress.NONE, _ -> {})) {
            all.addAll(page);
        }
        return JobQuery.jobs(all);
    }

    private static SearchResult find(QueueConnection connection, String text) {
        return JobSearch.find(connection, text, true, Progress.NONE, _ -> {});
    }

    private static List<String> keys(QueueConnection connection, String text) {
        return find(connection, text).hits().stream()
                .map(hit -> hit.job().key())
                .toList();
    }
}
