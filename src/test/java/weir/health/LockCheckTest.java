package weir.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static weir.health.Examination.fact;
import static weir.health.Examination.mend;
import static weir.health.Examination.only;
import static weir.health.Examination.outcome;

import java.sql.Connection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import weir.db.libpq.Source;
import weir.health.CheckOutcome.Status;
import weir.mapping.QueueConnection;
import weir.scan.Progress;
import weir.testing.TestDatabase;

class LockCheckTest {
    @AutoClose
    final TestDatabase database = TestDatabase.empty().withPipeline();

    @Test
    void namesAMigrationWhileTheOtherChecksGoOn() {
        try (QueueConnection connection = database.attachAsReader();
                Handle migration = database.open()) {
            int pid = begin(migration, "ALTER TABLE parse_jobs ADD COLUMN note text");

            HealthReport report = new Doctor(Examination.SMALL).examine(connection, Progress.NONE);

            HealthFinding finding = only(report.outcomes().get(HealthCheck.LOCKS));
            assertThat(finding.severity()).isEqualTo(Severity.CRITICAL);
            assertThat(finding.title()).startsWith("Backend " + pid).endsWith("blocks public.parse_jobs");
            assertThat(fact(finding, "Holds")).isEqualTo("ACCESS EXCLUSIVE");
            assertThat(fact(finding, "Open for")).as("hidden from this role").isNull();
            assertThat(report.passed())
                    .containsKeys(HealthCheck.DEAD_ROWS, HealthCheck.AUTOVACUUM, HealthCheck.UNLOGGED_TABLES);
            assertThat(report.unseen().get(HealthCheck.RIGHTS)).contains("locked");
            migration.rollback();
        }
    }

    @Test
    void namesAMigrationThatKeepsWeirFromEvenFindingTheQueue() {
        try (Handle migration = database.open()) {
            int pid = begin(migration, "alter  table parse_jobs ADD COLUMN pin text DEFAULT 'hunter2'");

            HealthReport report = Examination.of(database.owner());

            HealthFinding finding = only(report.outcomes().get(HealthCheck.LOCKS));
            assertThat(fact(finding, "Pid")).isEqualTo(pid);
            assertThat(fact(finding, "Last command")).isEqualTo("ALTER TABLE");
            assertThat(report.toString()).doesNotContain("hunter2");
            assertThat(report.passed()).doesNotContainKeys(HealthCheck.CLAIM_INDEX, HealthCheck.RIGHTS);
            migration.rollback();
        }
    }

    @Test
    void blamesTheHeadOfTheLineAndNotTheMigrationThatWaitsInIt() throws Exception {
        try (Connection report = TestDatabase.connect(database.owner())) {
            Handle forgotten = Jdbi.open(report);
            int pid = begin(forgotten, "SELECT count(*) FROM parse_jobs");
            CompletableFuture<?> migration = waiting("ALTER TABLE parse_jobs ADD COLUMN note text", 1);
            CompletableFuture<?> worker = waiting("UPDATE parse_jobs SET attempt = attempt + 1", 2);

            HealthFinding finding = only(outcome(database.owner(), HealthCheck.LOCKS));

            assertThat(finding.severity()).isEqualTo(Severity.CRITICAL);
            assertThat(fact(finding, "Pid")).isEqualTo(pid);
            assertThat(fact(finding, "Sessions waiting")).isEqualTo(2L);
            assertThat(fact(finding, "State")).isEqualTo("idle in transaction");
            mend(database, List.of(finding));
            CompletableFuture.allOf(migration, worker).join();
            assertThat(outcome(database.owner(), HealthCheck.LOCKS).status()).isEqualTo(Status.PASSED);
        }
    }

    @Test
    void reportsAWaitForARowOnlyOnceItIsLong() {
        Source reader = database.reader();
        try (Handle holder = database.open()) {
            int pid = begin(holder, "UPDATE parse_jobs SET attempt = 9");
            assertThat(outcome(reader, HealthCheck.LOCKS).status()).isEqualTo(Status.PASSED);
            CompletableFuture<?> worker = waiting("UPDATE parse_jobs SET attempt = 8", 1);

            HealthFinding finding = only(outcome(reader, HealthCheck.LOCKS));

            assertThat(finding.severity()).isEqualTo(Severity.WARNING);
            assertThat(fact(finding, "Pid")).isEqualTo(pid);
            assertThat((Double) fact(only(outcome(database.owner(), HealthCheck.LOCKS)), "Longest wait"))
                    .isPositive();
            HealthThresholds patient = new HealthThresholds(100, 100, 600, 600, 10_000, 500_000_000);
            assertThat(Examination.of(database.owner(), patient).passed()).containsKey(HealthCheck.LOCKS);
            holder.rollback();
            worker.join();
        }
    }

    @Test
    void itsStatementSparesASessionThatHasMovedOn() {
        try (Handle session = database.open()) {
            begin(session, "LOCK parse_jobs IN SHARE MODE");
            HealthFinding finding = only(outcome(database.owner(), HealthCheck.LOCKS));
            session.commit();
            begin(session, "UPDATE parse_jobs SET attempt = 7");

            assertThat(database.rows(finding.mend().sql())).isEmpty();

            session.commit();
        }
    }

    @Test
    void namesTheHolderOfAnAdvisoryLockThatWorkersWaitFor() throws Exception {
        try (Connection leader = TestDatabase.connect(database.owner())) {
            Jdbi.open(leader).execute("SELECT pg_advisory_lock(7)");
            CompletableFuture<?> worker = waiting("SELECT pg_advisory_xact_lock(7) FROM parse_jobs LIMIT 1", 1);

            HealthFinding finding = only(outcome(database.owner(), HealthCheck.LOCKS));
            mend(database, List.of(finding));

            assertThat(fact(finding, "State")).isEqualTo("idle");
            worker.join();
        }
    }

    @Test
    void ignoresLocksOnOtherTables() {
        database.execute("CREATE TABLE other (n int)");
        try (Handle migration = database.open()) {
            begin(migration, "LOCK other");
            CompletableFuture<?> reader = waiting("SELECT FROM other", 1);

            assertThat(outcome(database.owner(), HealthCheck.LOCKS).status()).isEqualTo(Status.PASSED);

            migration.rollback();
            reader.join();
        }
    }

    private static int begin(Handle session, String statement) {
        int pid =
                session.createQuery("SELECT pg_backend_pid()").mapTo(int.class).one();
        session.begin().execute(statement);
        return pid;
    }

    private CompletableFuture<?> waiting(String statement, int inLine) {
        CompletableFuture<?> done =
                CompletableFuture.runAsync(() -> database.execute(statement), Thread::startVirtualThread);
        await().until(() -> inLine
                == database.count("SELECT count(*) FROM pg_stat_activity"
                        + " WHERE datname = current_database() AND wait_event_type = 'Lock'"));
        return done;
    }
}
