package weir.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.health.Examination.mend;
import static weir.health.Examination.only;
import static weir.health.Examination.outcome;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.mapping.QueueConnection;
import weir.model.DatabaseException;
import weir.model.UsageException;
import weir.scan.Progress;
import weir.testing.TestDatabase;

class TablesAndRightsTest {
    @AutoClose
    final TestDatabase database = TestDatabase.empty();

    @Test
    void unloggedTablesAreMadeLoggedInAnOrderThatTheirForeignKeysAllow() {
        database.execute(TestDatabase.fixture("pipeline").replace("CREATE TABLE", "CREATE UNLOGGED TABLE"));

        assertThat(mend(database, database.owner(), HealthCheck.UNLOGGED_TABLES))
                .hasSize(4)
                .allMatch(finding -> finding.severity() == Severity.CRITICAL);
    }

    @Test
    void grantsWhatTheRoleCannotSee() {
        Source role = database.withPipeline().role("SELECT ON parse_jobs, documents");
        assertThat(Examination.of(role).unseen()).containsKey(HealthCheck.VACUUM_HORIZON);

        assertThat(mend(database, role, HealthCheck.RIGHTS))
                .extracting(HealthFinding::title)
                .containsExactly(
                        "Pages are not shown",
                        "Handoff age leaves out the outbox",
                        "Weir cannot see what other sessions are doing");

        assertThat(Examination.of(role).unseen()).isEmpty();
    }

    @Test
    void findsPoliciesThatHideSomeRowsOrAll() {
        Source role = database.withPipeline().role("SELECT ON ALL TABLES IN SCHEMA public", "pg_monitor");
        database.execute("""
                ALTER TABLE parse_jobs ENABLE ROW LEVEL SECURITY;
                CREATE POLICY some_rows ON parse_jobs USING (attempt > 1);
                ALTER TABLE parse_pages ENABLE ROW LEVEL SECURITY""");

        assertThat(mend(database, role, HealthCheck.RIGHTS))
                .extracting(HealthFinding::title)
                .containsExactly("Pages are not shown", "Row-level security may hide rows of public.parse_jobs");

        database.execute("CREATE POLICY narrow ON parse_jobs AS RESTRICTIVE USING (attempt > 1)");
        assertThat(mend(database, role, HealthCheck.RIGHTS).getFirst().mend().sql())
                .contains("BYPASSRLS");
    }

    @Test
    void noticesARightThatIsRevokedWhileWatching() {
        Source role = database.withPipeline().role("SELECT ON ALL TABLES IN SCHEMA public", "pg_monitor");
        try (QueueConnection connection = QueueConnection.open(Profile.of(role))) {
            database.execute("REVOKE SELECT ON parse_jobs FROM " + role.user());

            HealthReport report = new Doctor(HealthThresholds.USUAL).examine(connection, Progress.NONE);

            assertThat(only(report.outcomes().get(HealthCheck.RIGHTS)).mend().sql())
                    .contains("GRANT SELECT");
        }
    }

    @Test
    void aCheckThatIsRefusedSaysSoAndTheOthersGoOn() {
        Source role = database.withPipeline().reader();
        database.execute("REVOKE SELECT ON pg_locks FROM PUBLIC");

        assertThat(outcome(role, HealthCheck.LOCKS).unseen()).contains("lacks a right", "pg_locks");
        assertThat(Examination.of(role).passed()).containsKeys(HealthCheck.CLAIM_INDEX, HealthCheck.DEAD_ROWS);
    }

    @Test
    void aDroppedTableIsNotAHealthyOne() {
        try (QueueConnection connection = database.withPipeline().attachAsReader()) {
            database.execute("DROP TABLE parse_jobs CASCADE");

            assertThatThrownBy(() -> new Doctor(HealthThresholds.USUAL).examine(connection, Progress.NONE))
                    .isInstanceOfAny(DatabaseException.class, UsageException.class)
                    .hasMessageContaining("parse_jobs");
        }
    }
}
