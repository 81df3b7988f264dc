package weir.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.health.Examination.mend;
import static weir.health.Examination.only;
import static weir.health.Examination.outcome;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import weir.connect.DatabaseException;
import weir.connect.Profile;
import weir.connect.Source;
import weir.mapping.Attachment;
import weir.queue.UsageException;
import weir.testing.TestDatabase;

class TablesAndRightsTest {
    @AutoClose
    final TestDatabase database = TestDatabase.empty();

    @Test
    void unloggedTablesAreMadeLoggedInAnOrderThatTheirForeignKeysAllow() {
        database.execute(TestDatabase.fixture("pipeline").replace("CREATE TABLE", "CREATE UNLOGGED TABLE"));

        assertThat(mend(database, database.owner(), Check.UNLOGGED_TABLES))
                .hasSize(4)
                .allMatch(finding -> finding.severity() == Severity.CRITICAL);
    }

    @Test
    void grantsWhatTheRoleCannotSee() {
        Source role = database.withPipeline().role("SELECT ON parse_jobs, documents");
        assertThat(Examination.of(role).unseen()).containsKey(Check.VACUUM_HORIZON);

        assertThat(mend(database, role, Check.RIGHTS))
                .extracting(Finding::title)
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

        assertThat(mend(database, role, Check.RIGHTS))
                .extracting(Finding::title)
                .containsExactly("Pages are not shown", "Row-level security may hide rows of public.parse_jobs");

        database.execute("CREATE POLICY narrow ON parse_jobs AS RESTRICTIVE USING (attempt > 1)");
        assertThat(mend(database, role, Check.RIGHTS).getFirst().mend().sql()).contains("BYPASSRLS");
    }

    @Test
    void noticesARightThatIsRevokedWhileWatching() {
        Source role = database.withPipeline().role("SELECT ON ALL TABLES IN SCHEMA public", "pg_monitor");
        try (Attachment attachment = Attachment.open(Profile.of(role))) {
            database.execute("REVOKE SELECT ON parse_jobs FROM " + role.user());

            Report report = new Doctor(Limits.USUAL).examine(attachment);

            assertThat(only(report.outcomes().get(Check.RIGHTS)).mend().sql()).contains("GRANT SELECT");
        }
    }

    @Test
    void aCheckThatIsRefusedSaysSoAndTheOthersGoOn() {
        Source role = database.withPipeline().reader();
        database.execute("REVOKE SELECT ON pg_locks FROM PUBLIC");

        assertThat(outcome(role, Check.LOCKS).unseen()).contains("lacks a right", "pg_locks");
        assertThat(Examination.of(role).passed()).containsKeys(Check.CLAIM_INDEX, Check.DEAD_ROWS);
    }

    @Test
    void aDroppedTableIsNotAHealthyOne() {
        try (Attachment attachment = database.withPipeline().attachAsReader()) {
            database.execute("DROP TABLE parse_jobs CASCADE");

            assertThatThrownBy(() -> new Doctor(Limits.USUAL).examine(attachment))
                    .isInstanceOfAny(DatabaseException.class, UsageException.class)
                    .hasMessageContaining("parse_jobs");
        }
    }
}
