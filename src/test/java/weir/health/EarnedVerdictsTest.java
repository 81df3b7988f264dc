package weir.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.db.saved.Profile;
import weir.jobs.search.JobSearch;
import weir.mapping.QueueConnection;
import weir.scan.Progress;
import weir.testing.TasksMapping;
import weir.testing.TestDatabase;

/** The index checks raise no alarm on a table that is in order, and pass none that they have not looked at. */
class EarnedVerdictsTest {
    @AutoClose
    private final TestDatabase database = TestDatabase.empty();

    @TempDir
    Path folder;

    private CheckOutcome outcome(Profile profile, HealthCheck check) {
        return new Doctor(Examination.SMALL).examine(profile).outcomes().get(check);
    }

    private CheckOutcome claim(String table) {
        return outcome(Profile.of(database.owner()).withQueue(table, null), HealthCheck.CLAIM_INDEX);
    }

    @Test
    void pgBossIndexesItsClaimsThoughNotItsBlockedJobs() {
        database.execute(TestDatabase.fixture("pg-boss"));
        assertThat(claim("job").status()).isEqualTo(CheckOutcome.Status.PASSED);

        database.execute("""
                DROP INDEX pgboss.job_common_name_state_blocked_start_after_idx;
                CREATE INDEX ON pgboss.job_common (name) WHERE state < 'active' AND policy = 'short';
                CREATE INDEX ON pgboss.job_common (name) WHERE state = 'retry' AND NOT blocked;
                CREATE INDEX ON pgboss.job_common (name) WHERE state != 'failed' AND NOT blocked""");
        assertThat(claim("job").summary()).isEqualTo("No index finds the queued jobs of pgboss.job.");

        database.execute(
                "CREATE INDEX ON pgboss.job_common (name, start_after) WHERE state < 'active' AND NOT blocked");
        assertThat(claim("job").status()).isEqualTo(CheckOutcome.Status.PASSED);
    }

    @Test
    void theOtherLibrariesPassUntilTheirIndexIsDropped() {
        Map<String, String> tables = Map.of(
                "river", "river_job", "oban", "oban_jobs", "db-scheduler", "scheduled_tasks", "kestra", "queues");
        tables.forEach((fixture, table) -> {
            database.execute(TestDatabase.fixture(fixture));
            HealthReport report = new Doctor(Examination.SMALL)
                    .examine(Profile.of(database.owner()).withQueue(table, null));
            assertThat(report.passed())
                    .as(HealthReportText.of(report))
                    .containsKeys(HealthCheck.CLAIM_INDEX, HealthCheck.SEARCH_INDEXES);
        });

        database.execute("DROP INDEX scheduled_tasks_execution_time_idx");
        Examination.mend(database, claim("scheduled_tasks").findings());
        assertThat(claim("scheduled_tasks").status()).isEqualTo(CheckOutcome.Status.PASSED);
    }

    @Test
    void anIndexForEachNamedQueueServesClaimsAndUnindexedLeasesAreOnlyANotice() {
        database.withTasks(12_000, 60, 0);
        assertThat(Examination.only(claim("tasks")).severity()).isEqualTo(Severity.NOTICE);
        assertThat(claim("tasks").summary()).isEqualTo("No index finds the expired leases of public.tasks.");

        database.execute("DROP INDEX tasks_claim; CREATE INDEX ON tasks (queue, status, run_at)");
        assertThat(claim("tasks").status()).isEqualTo(CheckOutcome.Status.PASSED);
    }

    @Test
    void aTenantInJsonGetsAnIndexThatSearchesUse() {
        database.withTasks(2000, 0, 0)
                .execute("UPDATE tasks SET payload = payload || jsonb_build_object('j.org?', 'org-' || id)");
        Profile profile =
                TasksMapping.tenant(database, folder, "CASE WHEN j.payload ? 'j.org?' THEN j.payload ->> 'j.org?' END");

        HealthFinding finding = Examination.only(outcome(profile, HealthCheck.SEARCH_INDEXES));

        assertThat(finding.title()).isEqualTo("No index finds a tenant's jobs in public.tasks");
        Examination.mend(database, List.of(finding));
        assertThat(outcome(profile, HealthCheck.SEARCH_INDEXES).summary()).isEqualTo("Every search has an index.");
        try (QueueConnection connection = QueueConnection.open(profile)) {
            assertThat(JobSearch.find(connection, "org-1234", false, Progress.NONE, _ -> {})
                            .hits())
                    .hasSize(1);
        }
        await().until(() -> database.count(
                        "SELECT sum(idx_scan) FROM pg_stat_user_indexes WHERE indexrelname NOT IN ('tasks_pkey', 'tasks_claim')")
                > 0);
    }

    @Test
    void givesNoStatementThatPostgresWouldRefuse() {
        database.withTasks(200, 0, 0).execute("CREATE TABLE owners (id bigint, name text)");
        for (String sql : List.of(
                "concat(j.tenant, j.queue)", "j.created_at::date", "(SELECT o.name FROM owners o WHERE o.id = j.id)")) {
            HealthFinding finding =
                    Examination.only(outcome(TasksMapping.tenant(database, folder, sql), HealthCheck.SEARCH_INDEXES));
            assertThat(finding.mend().statements()).as(sql).isEmpty();
        }
    }

    @Test
    void anIndexThatASearchCannotUseDoesNotCount() {
        database.withTasks(200, 0, 0).execute("CREATE INDEX ON tasks (tenant COLLATE \"POSIX\")");
        Profile profile = TasksMapping.where(database, folder, "");

        Examination.mend(database, outcome(profile, HealthCheck.SEARCH_INDEXES).findings());

        assertThat(outcome(profile, HealthCheck.SEARCH_INDEXES).status()).isEqualTo(CheckOutcome.Status.PASSED);
    }

    @Test
    void aKeyOfSeveralColumnsNeedsItsIndexToo() {
        database.execute(TestDatabase.fixture("db-scheduler")).execute("""
                ALTER TABLE scheduled_tasks DROP CONSTRAINT scheduled_tasks_pkey;
                INSERT INTO scheduled_tasks SELECT t.* FROM scheduled_tasks t, generate_series(1, 50); ANALYZE""");

        assertThat(Examination.mend(database, database.owner(), HealthCheck.SEARCH_INDEXES))
                .hasSize(1);
    }

    @Test
    void nothingPassesOnAViewThatHidesItsTables() {
        database.withTasks(200, 0, 0).execute("ALTER TABLE tasks RENAME TO hidden; CREATE VIEW tasks AS TABLE hidden");

        HealthReport report = new Doctor(Examination.SMALL).examine(TasksMapping.where(database, folder, ""));

        assertThat(report.passed()).containsOnlyKeys(HealthCheck.RIGHTS);
        assertThat(report.findings()).isEmpty();
    }
}
