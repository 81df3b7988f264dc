package weir.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static weir.health.Examination.fact;
import static weir.health.Examination.mend;
import static weir.health.Examination.only;
import static weir.health.Examination.outcome;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import weir.db.libpq.Source;
import weir.demo.ControlledServer;
import weir.health.CheckOutcome.Status;
import weir.testing.TestDatabase;
import weir.testing.TestDatabase.Index;
import weir.testing.TestServer;

/** On a server of its own, since any other test's transaction would hold vacuum back. */
class VacuumChecksTest {
    private static final HealthThresholds TOUCHY = new HealthThresholds(100, 100, 0, 0, 20, 500_000_000);

    @AutoClose
    static final ControlledServer SERVER =
            TestServer.start(Map.of("max_prepared_transactions", "2", "autovacuum_naptime", "1h"));

    @AutoClose
    final TestDatabase database = TestDatabase.on(SERVER.superuser()).withParseJobs(2000, 100, Index.COMPOSITE);

    final Source owner = database.owner();

    @Test
    void aSmallHealthyQueuePassesEveryCheck() {
        try (TestDatabase small = TestDatabase.on(SERVER.superuser()).withPipeline()) {
            HealthReport report = Examination.of(
                    small.role("SELECT ON ALL TABLES IN SCHEMA public", "pg_monitor"), HealthThresholds.USUAL);

            assertThat(report.passed()).containsOnlyKeys(HealthCheck.values());
            assertThat(report.summary()).isEqualTo("All 12 checks passed.");
        }
    }

    @Test
    void deadRowsGoWithItsVacuum() {
        database.execute("UPDATE parse_jobs SET attempt = attempt + 1");
        await().until(() -> outcome(owner, HealthCheck.DEAD_ROWS).status() == Status.FOUND);

        HealthFinding finding = mend(database, owner, HealthCheck.DEAD_ROWS).getFirst();

        assertThat(fact(finding, "Dead rows")).isEqualTo(2160L);
        assertThat(fact(finding, "Autovacuum starts at")).isEqualTo(50L + 2160 / 5);
    }

    @Test
    void resetCountersAreNoAllClear() {
        database.execute("SELECT pg_stat_reset()");

        CheckOutcome outcome = outcome(owner, HealthCheck.DEAD_ROWS);

        assertThat(outcome.status()).isEqualTo(Status.CANNOT_SEE);
        assertThat(outcome.summary()).contains("public.parse_jobs were reset");
    }

    @Test
    void theDefaultScaleFactorIsTooLaxForALargeTable() {
        assertThat(outcome(owner, HealthCheck.AUTOVACUUM).status()).isEqualTo(Status.PASSED);
        database.execute("INSERT INTO parse_jobs SELECT gen_random_uuid(), gen_random_uuid(), 'done'"
                + " FROM generate_series(1, 5000); ANALYZE parse_jobs");

        HealthFinding finding = mend(database, owner, HealthCheck.AUTOVACUUM).getFirst();

        assertThat(fact(finding, "Autovacuum starts at")).isEqualTo(50L + 7160 / 5);
    }

    @Test
    void findsAutovacuumOffForATableHoweverThatWasSpelled() {
        database.execute("ALTER TABLE parse_jobs SET (autovacuum_enabled = 'No')");

        assertThat(mend(database, owner, HealthCheck.AUTOVACUUM))
                .extracting(HealthFinding::title)
                .containsExactly("Autovacuum is off for public.parse_jobs");
    }

    @Test
    void findsAutovacuumOffForTheServerAndFitsItsAdviceToAManagedService() {
        database.execute("ALTER SYSTEM SET autovacuum = off").execute("SELECT pg_reload_conf()");
        await().until(() -> outcome(owner, HealthCheck.AUTOVACUUM).status() == Status.FOUND);
        HealthFinding finding = only(outcome(owner, HealthCheck.AUTOVACUUM));

        database.execute("CREATE ROLE rds_superuser");
        Remedy managed = only(outcome(owner, HealthCheck.AUTOVACUUM)).mend();
        Remedy grant = only(outcome(database.reader(), HealthCheck.RIGHTS)).mend();
        database.execute("DROP ROLE rds_superuser");

        mend(database, List.of(finding));

        assertThat(managed.advice()).contains("turn autovacuum and track_counts on in its parameter group");
        assertThat(managed.statements()).isEmpty();
        assertThat(grant.advice()).startsWith("Run it as a member of rds_superuser.");
        assertThat(finding.severity()).isEqualTo(Severity.CRITICAL);
        await().until(() -> outcome(owner, HealthCheck.AUTOVACUUM).status() == Status.PASSED);
    }

    @Test
    void namesAnOldSnapshotEvenToARoleThatCannotSeeItsAge() throws SQLException {
        Source reader = database.reader();
        try (Connection connection = TestDatabase.connect(owner)) {
            Handle report = Jdbi.open(connection).begin();
            report.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
            int pid = report.createQuery("SELECT pg_backend_pid() -- card 4111")
                    .mapTo(int.class)
                    .one();
            commit(30);

            HealthFinding seen = only(horizon(owner));
            CheckOutcome halfBlind = horizon(reader);

            assertThat(seen.title()).startsWith("Backend " + pid).endsWith("holds vacuum back");
            assertThat((Long) fact(seen, "Age in transactions")).isGreaterThanOrEqualTo(30);
            assertThat((Double) fact(seen, "Open for")).isPositive();
            assertThat(seen.toString()).doesNotContain("card 4111");
            assertThat(fact(only(halfBlind), "Pid")).isEqualTo(pid);
            assertThat(fact(only(halfBlind), "Open for")).isNull();
            mend(database, List.of(seen));
            await().until(() -> horizon(owner).status() == Status.PASSED);
            assertThat(horizon(reader).status()).isEqualTo(Status.CANNOT_SEE);
        }
    }

    @Test
    void sparesThoseWhoseSnapshotOnlyReachesBackToTheCulprit() {
        Source reader = database.reader();
        try (Handle culprit = database.open();
                Handle worker = database.open()) {
            int pid = culprit.begin()
                    .createQuery("SELECT pg_backend_pid(), txid_current()")
                    .mapTo(int.class)
                    .one();
            commit(30);
            worker.begin().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SELECT 1");

            assertThat(fact(only(horizon(reader)), "Pid")).isEqualTo(pid);

            culprit.rollback();
            worker.rollback();
        }
    }

    @Test
    void aSnapshotInAnotherDatabaseHoldsNothingHere() {
        try (TestDatabase other = TestDatabase.on(SERVER.superuser());
                Handle report = other.open()) {
            report.begin().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SELECT 1");
            commit(30);

            assertThat(horizon(owner).status()).isEqualTo(Status.PASSED);

            report.rollback();
        }
    }

    @Test
    void neverBlamesAnotherWeirButIsNotFooledByTheName() {
        try (Handle weir = database.open()) {
            weir.execute("SET application_name = 'weir'");
            Source reader = database.reader();
            weir.begin().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SELECT 1");
            commit(30);

            assertThat(horizon(reader).findings()).isEmpty();
            await().atMost(Duration.ofSeconds(30))
                    .pollInterval(Duration.ofSeconds(1))
                    .until(() -> horizon(owner).status() == Status.FOUND);
            assertThat((Double) fact(only(horizon(owner)), "Open for")).isGreaterThan(2);

            weir.rollback();
        }
    }

    @Test
    void namesAPreparedTransactionForItsLockAndItsAge() {
        database.execute("BEGIN; LOCK parse_jobs IN SHARE MODE; PREPARE TRANSACTION E'it''s \\\\ 7'");
        commit(30);

        HealthFinding holding = only(horizon(owner));
        HealthFinding blocking = only(outcome(owner, HealthCheck.LOCKS));
        mend(database, List.of(holding));

        assertThat(holding.title()).isEqualTo("The prepared transaction \"it's \\ 7\" holds vacuum back");
        assertThat(blocking.title()).isEqualTo("The prepared transaction \"it's \\ 7\" blocks public.parse_jobs");
        assertThat(horizon(owner).status()).isEqualTo(Status.PASSED);
    }

    @Test
    void overdueFreezingIsFoundInTheQueueAndInAnyOtherDatabase() {
        HealthThresholds young = new HealthThresholds(100, 100, 0, 60, 10_000, 200);
        Supplier<CheckOutcome> ages =
                () -> Examination.of(owner, young).outcomes().get(HealthCheck.TRANSACTION_ID_AGE);
        commit(250);

        HealthFinding queue = ages.get().findings().getFirst();
        mend(database, List.of(queue));

        assertThat(queue.title()).isEqualTo("Freezing is overdue in public.parse_jobs");
        assertThat((Long) fact(queue, "Age in transactions")).isGreaterThanOrEqualTo(250);
        List<String> frozen = new ArrayList<>();
        for (CheckOutcome left = ages.get(); left.status() == Status.FOUND; left = ages.get()) {
            String name = only(left).title().split("\"", -1)[1];
            assertThat(frozen).doesNotContain(name);
            frozen.add(name);
            try (Handle there = Jdbi.open(() -> TestDatabase.connect(owner.with("dbname", name)))) {
                there.execute(only(left).mend().sql());
            }
        }
        assertThat(frozen).contains("postgres", owner.database());
    }

    private static CheckOutcome horizon(Source source) {
        return Examination.of(source, TOUCHY).outcomes().get(HealthCheck.VACUUM_HORIZON);
    }

    private void commit(int transactions) {
        database.execute(
                "DO $$ BEGIN FOR n IN 1.." + transactions + " LOOP PERFORM txid_current(); COMMIT; END LOOP; END $$");
    }
}
