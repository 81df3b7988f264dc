package weir.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import weir.jobs.JobFilter;
import weir.jobs.list.JobReader;
import weir.mapping.QueueConnection;
import weir.model.JobState;
import weir.testing.TestDatabase;

class TiedValuesTest {
    private static final int JOBS = 20_000;
    private static final String ROWS_READ =
            "SELECT seq_tup_read + (SELECT sum(idx_tup_read) FROM pg_stat_user_indexes) FROM pg_stat_user_tables";
    private static final String OTHER_SESSIONS =
            "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND usename <> current_user";

    @Test
    void jobsWithOneEnqueueTimeAreNotAllReadAgainForEachPage() {
        try (TestDatabase database = TestDatabase.empty().execute("""
                CREATE TABLE parse_jobs (id uuid PRIMARY KEY, document_id int, state text, attempt int,
                                         lease_expires timestamptz, enqueued_at timestamptz);
                CREATE INDEX ON parse_jobs (state, enqueued_at);
                INSERT INTO parse_jobs
                SELECT md5(n::text)::uuid, n, 'failed', 1, NULL, now() FROM generate_series(1, %d) n;
                ANALYZE""".formatted(JOBS))) {
            List<String> keys = new ArrayList<>();
            try (QueueConnection connection = database.attachAsReader()) {
                new JobReader(connection, new StepSize(0, 8192, 200_000, 500))
                        .walk(
                                JobFilter.ALL.withStates(JobState.FAILED),
                                Progress.NONE,
                                page -> page.forEach(job -> keys.add(job.key())));
            }
            // A session reports what it read when it ends.
            await().until(() -> database.count(OTHER_SESSIONS) == 0 && database.count(ROWS_READ) >= JOBS);

            assertThat(keys).hasSize(JOBS).doesNotHaveDuplicates();
            // Reading them all for each of the 40 pages would come to 40 times the jobs.
            assertThat(database.count(ROWS_READ)).isLessThan(8L * JOBS);
        }
    }
}
