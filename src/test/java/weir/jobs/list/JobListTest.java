package weir.jobs.list;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.scan.Onlooker.STEPPED;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.jobs.AttemptRange;
import weir.jobs.JobFilter;
import weir.jobs.JobRow;
import weir.mapping.QueueConnection;
import weir.model.Dimension;
import weir.model.JobState;
import weir.model.UsageException;
import weir.scan.Onlooker;
import weir.scan.Progress;
import weir.testing.TestDatabase;

class JobListTest {
    private static final int PAGE = 97;

    /** Runs of equal times longer than a page, unmapped and NULL states, and NULL times. */
    private static TestDatabase awkward(String index) {
        return TestDatabase.empty()
                .execute("""
                CREATE TABLE parse_jobs (id bigint PRIMARY KEY, document_id int, state text, attempt int,
                                         lease_expires timestamptz, enqueued_at timestamptz, tenant_id text);
                SELECT setseed(0.5);
                INSERT INTO parse_jobs
                SELECT n, n, (ARRAY['queued', 'running', 'done', 'done', 'failed', 'it''s odd', NULL])[1 + n % 7], n % 4,
                       CASE WHEN n % 3 = 0 THEN now() - interval '1 minute' * n END,
                       CASE WHEN n % 50 = 0 THEN NULL WHEN n < 150 THEN '2027-01-01 12:00Z'
                            ELSE timestamptz '2027-01-01 11:00Z' + interval '61.000001 s' * (n % 120) END,
                       (ARRAY['acme', 'Zeta', 'émile', NULL, 'beta'])[1 + n % 5]
                FROM generate_series(1, 500) n ORDER BY random();
                """ + (index.isEmpty() ? "" : "CREATE INDEX ON parse_jobs " + index + ";") + "ANALYZE");
    }

    @ParameterizedTest
    @ValueSource(strings = {"(state, enqueued_at)", "(enqueued_at)", ""})
    void pagesBothWaysGiveWhatOneQueryGives(String index) {
        Map<String, JobFilter> filters = Map.of(
                "true", JobFilter.ALL,
                "state IS NULL OR state IN ('failed', 'it''s odd')",
                        JobFilter.ALL.withStates(JobState.FAILED, JobState.OTHER),
                "state = 'queued' OR state = 'running' AND lease_expires < now()", JobFilter.ALL.withBacklog(true),
                "tenant_id = 'acme' AND attempt >= 2",
                        JobFilter.ALL.with(Dimension.TENANT, "acme").withAttempts(AttemptRange.parse(" > 1")),
                "enqueued_at >= '2027-01-01 12:00Z' AND enqueued_at < '2027-01-01 12:30Z'",
                        JobFilter.ALL
                                .withSince(Instant.parse("2027-01-01T12:00:00Z"))
                                .withUntil(Instant.parse("2027-01-01T12:30:00Z")));
        try (TestDatabase database = awkward(index);
                QueueConnection connection = database.attachAsReader()) {
            JobReader jobs = new JobReader(connection, STEPPED);
            filters.forEach((where, filter) -> {
                List<String> expected = keys(database, where, "enqueued_at DESC NULLS LAST, id DESC");
                JobList list = jobs.list(filter, JobSort.ENQUEUED, true);
                assertThat(list.scan() != null).isEqualTo(index.isEmpty());
                assertThat(forwards(list)).as(where).isEqualTo(expected);
                assertThat(backwards(list)).as(where).isEqualTo(expected);
                assertThat(walked(jobs, filter, Progress.NONE)).as(where).containsExactlyInAnyOrderElementsOf(expected);
            });
        }
    }

    @Test
    void otherSortsAreRightWhetherOneQueryOrAScanServesThem() {
        try (TestDatabase database = awkward("(state, enqueued_at)");
                QueueConnection connection = database.attachAsReader()) {
            Map.of(
                            JobSort.ATTEMPT,
                            "attempt",
                            JobSort.LEASE,
                            "lease_expires",
                            JobSort.by(Dimension.TENANT),
                            "lower(tenant_id) COLLATE \"C\"")
                    .forEach((sort, value) -> {
                        List<String> expected = keys(database, "true", value + " NULLS LAST, id");
                        JobList scanned = new JobReader(connection, STEPPED).list(JobFilter.ALL, sort, false);
                        JobList direct = new JobReader(connection).list(JobFilter.ALL, sort, false);
                        assertThat(scanned.scan().reason()).contains("sorting this many jobs by");
                        assertThat(direct.scan()).isNull();
                        assertThat(forwards(scanned)).isEqualTo(expected);
                        assertThat(backwards(direct)).isEqualTo(expected);
                    });
        }
    }

    @Test
    void aRowThatMovesDuringAScanIsListedOnce() {
        try (TestDatabase database = awkward("");
                QueueConnection connection = database.attachAsReader()) {
            JobReader jobs = new JobReader(connection, STEPPED);
            JobFilter failed = JobFilter.ALL.withStates(JobState.FAILED);
            List<String> expected = keys(database, "state = 'failed'", "id");
            Onlooker moving = new Onlooker();
            moving.betweenSteps = () -> {
                if (moving.fractions.size() == 1) {
                    database.execute("UPDATE parse_jobs SET attempt = attempt + 1");
                }
            };
            assertThat(walked(jobs, failed, moving)).containsExactlyInAnyOrderElementsOf(expected);
            assertThat(moving.fractions).isNotEmpty();
            assertThat(moving.scans.getFirst().cure())
                    .contains("CREATE INDEX CONCURRENTLY", "\"state\", \"enqueued_at\"");

            moving.fractions.clear();
            assertThat(jobs.list(failed, JobSort.ATTEMPT, false).after(null, 500, moving, _ -> {}))
                    .extracting(listed -> listed.job().key())
                    .containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    @Test
    void aRefreshTellsWhichOfTheJobsInViewStillMatch() {
        try (TestDatabase database = awkward("");
                QueueConnection connection = database.attachAsReader()) {
            JobFilter filter = JobFilter.ALL.withStates(JobState.DONE).withKeys(List.of("2", "3", "9", "10", "11"));
            JobReader.Current current =
                    new JobReader(connection).current(List.of("10", "11", "999"), filter, Progress.NONE);
            assertThat(current.jobs()).extracting(JobRow::key).containsExactlyInAnyOrder("10", "11");
            assertThat(current.matching()).containsExactly("10");
        }
    }

    @Test
    void aCancelledWalkStopsAtTheNextStep() {
        try (TestDatabase database = awkward("(state, enqueued_at)");
                QueueConnection connection = database.attachAsReader()) {
            Onlooker onlooker = new Onlooker();
            onlooker.betweenSteps = () -> onlooker.cancelled = true;
            assertThatThrownBy(() -> walked(new JobReader(connection, STEPPED), JobFilter.ALL, onlooker))
                    .isInstanceOf(CancellationException.class);
            assertThat(onlooker.fractions).hasSize(1);
        }
    }

    @Test
    void aFilterNamesTheColumnThatTheTableLacks() {
        try (TestDatabase database = TestDatabase.empty().withParseJobs(10, 5, TestDatabase.Index.PARTIAL);
                QueueConnection connection = database.attachAsReader()) {
            assertThatThrownBy(
                            () -> JobFilter.ALL.with(Dimension.TENANT, "acme").on(connection.queue()))
                    .isInstanceOf(UsageException.class)
                    .hasMessageContaining("no column for \"tenant\"");
            assertThatThrownBy(() -> JobFilter.ALL.withErrorText("x").on(connection.queue()))
                    .hasMessageContaining("no column for \"error\"");
            assertThat(walked(new JobReader(connection), JobFilter.ALL.withExpiredLease(true), Progress.NONE))
                    .hasSize(5);
        }
    }

    private static List<String> keys(TestDatabase database, String where, String order) {
        return database.rows("SELECT id FROM parse_jobs WHERE " + where + " ORDER BY " + order).stream()
                .map(row -> row.get("id").toString())
                .toList();
    }

    private static List<String> forwards(JobList list) {
        List<ListedJob> all = new ArrayList<>(list.after(null, PAGE, Progress.NONE, _ -> {}));
        for (int size = 0; all.size() == size + PAGE; ) {
            size = all.size();
            all.addAll(list.after(all.getLast(), PAGE, Progress.NONE, _ -> {}));
        }
        return all.stream().map(listed -> listed.job().key()).toList();
    }

    private static List<String> backwards(JobList list) {
        List<ListedJob> all = new ArrayList<>(list.before(null, PAGE, Progress.NONE));
        for (int size = 0; all.size() == size + PAGE; ) {
            size = all.size();
            all.addAll(0, list.before(all.getFirst(), PAGE, Progress.NONE));
        }
        return all.stream().map(listed -> listed.job().key()).toList();
    }

    private static List<String> walked(JobReader jobs, JobFilter filter, Progress progress) {
        List<String> keys = new ArrayList<>();
        jobs.walk(filter, progress, batch -> batch.forEach(job -> keys.add(job.key())));
        return keys;
    }
}
