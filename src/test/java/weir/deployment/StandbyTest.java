package weir.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.health.Examination.only;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.demo.ControlledServer;
import weir.health.CheckOutcome;
import weir.health.Doctor;
import weir.health.Examination;
import weir.health.HealthCheck;
import weir.health.HealthFinding;
import weir.health.HealthReport;
import weir.health.HealthThresholds;
import weir.model.JobState;
import weir.model.Reading;
import weir.testing.Cli;
import weir.testing.TestDatabase;
import weir.testing.TestDatabase.Index;
import weir.testing.TestServer;

class StandbyTest {
    @AutoClose
    static final ControlledServer PRIMARY = TestServer.start(Map.of("wal_receiver_status_interval", "1s"));

    @AutoClose
    static final ControlledServer STANDBY = PRIMARY.startStandby();

    @TempDir
    Path home;

    @Test
    void readsFromTheStandbyAndActsOnThePrimary() {
        Scenario.inEach(List.of(Index.values()), index -> {
            try (TestDatabase database = Scenario.load(PRIMARY.superuser(), index)) {
                Source operator = Scenario.operator(database);
                Profile profile = Profile.of(operator).withSources(replayed(operator), operator.with("password", ""));
                try (Scenario scenario = new Scenario(database, profile, home)) {
                    scenario.play(index);
                    assertThat(caughtUp(scenario, database).server().describe()).endsWith("standby, caught up");
                    assertThat(scenario.examine().server()).endsWith("standby and its primary");
                }
            }
        });
    }

    @Test
    void showsItsLagWhileReplayIsPaused() {
        try (TestDatabase database = Scenario.load(PRIMARY.superuser(), Index.COMPOSITE);
                Scenario scenario = new Scenario(database, Profile.of(replayed(database.reader())), home)) {
            scenario.countsComeRight();
            Reading caughtUp = caughtUp(scenario, database);
            onStandby("SELECT pg_wal_replay_pause()");
            try {
                database.execute("UPDATE parse_jobs SET state = 'done' WHERE state = 'queued'");

                Reading behind = scenario.awaitReading(
                        reading -> assertThat(reading.server().lagSeconds()).isGreaterThan(2));

                assertThat(behind.server().describe()).endsWith(" behind");
                assertThat(behind.countOrZero(JobState.QUEUED)).isEqualTo(200);
                assertThat(behind.server().lagSeconds())
                        .as("the quiet spell before the pause is no lag")
                        .isLessThan(Duration.between(caughtUp.at(), behind.at()).toMillis() / 1000.0 + 0.1);
            } finally {
                onStandby("SELECT pg_wal_replay_resume()");
            }
            scenario.countsComeRight();
            caughtUp(scenario, database);
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void isNotCaughtUpWhileItsLinkIsSilent() throws IOException {
        try (TestDatabase database = Scenario.load(PRIMARY.superuser(), Index.COMPOSITE);
                Scenario scenario = new Scenario(database, Profile.of(replayed(database.reader())), home)) {
            caughtUp(scenario, database);
            long sender = database.count("SELECT pid FROM pg_stat_replication");
            signal("STOP", sender);
            try {
                database.execute("UPDATE parse_jobs SET state = 'done' WHERE state = 'queued'");

                scenario.awaitReading(
                        reading -> assertThat(reading.server().describe()).endsWith("lag unknown"));
            } finally {
                signal("CONT", sender);
            }
            caughtUp(scenario, database);
        }
    }

    private static void signal(String name, long pid) throws IOException {
        Process kill = new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid).start();
        assertThat(kill.onExit().join().exitValue()).isZero();
    }

    /** Keeps the primary busy, since an idle one gives no evidence. */
    private static Reading caughtUp(Scenario scenario, TestDatabase database) {
        return scenario.awaitReading(reading -> {
            database.execute("CREATE TABLE news (); DROP TABLE news");
            assertThat(reading.server().lagSeconds()).isZero();
        });
    }

    @Test
    void countsOnAStandbyThatRefusesToTellItsLag() {
        try (TestDatabase database = TestDatabase.on(PRIMARY.superuser()).withParseJobs(0, 100, Index.COMPOSITE)) {
            database.execute("""
                    ALTER FUNCTION pg_last_wal_receive_lsn RENAME TO as_on_aurora;
                    CREATE FUNCTION pg_catalog.pg_last_wal_receive_lsn() RETURNS pg_lsn LANGUAGE plpgsql
                        AS 'BEGIN RAISE feature_not_supported; END'""");

            Cli status = Cli.run(home, "status", TestDatabase.url(replayed(database.reader())));

            assertThat(status.out()).as(status.err()).contains("standby, lag unknown", "105 waiting");
        }
    }

    @Test
    void withoutAPrimaryActionsAreRefusedBeforehandAndZeroedCountersAreNoAllClear() {
        try (TestDatabase database = Scenario.load(PRIMARY.superuser(), Index.COMPOSITE);
                Scenario scenario = new Scenario(database, Profile.of(replayed(Scenario.operator(database))), home)) {
            assertThat(scenario.actions().obstacle().orElseThrow()).contains("is a standby");
            assertThatThrownBy(() -> scenario.apply(scenario.previewRetry())).hasMessageContaining("is a standby");

            HealthReport report = scenario.examine();

            assertThat(report.unseen())
                    .containsOnlyKeys(
                            HealthCheck.LOCKS,
                            HealthCheck.VACUUM_HORIZON,
                            HealthCheck.DEAD_ROWS,
                            HealthCheck.AUTOVACUUM);
            assertThat(report.passed()).containsKeys(HealthCheck.CLAIM_INDEX, HealthCheck.UNLOGGED_TABLES);
        }
    }

    @Test
    void theDoctorSaysSoWhenTheNamedPrimaryIsAnotherServer() {
        try (TestDatabase database = Scenario.load(PRIMARY.superuser(), Index.COMPOSITE);
                TestDatabase stranger = TestDatabase.empty()) {
            Source standby = replayed(database.owner());

            HealthReport report = new Doctor(HealthThresholds.USUAL)
                    .examine(Profile.of(standby).withSources(standby, stranger.owner()));

            assertThat(report.server()).contains("is not its primary");
            assertThat(report.unseen()).containsKey(HealthCheck.DEAD_ROWS);
        }
    }

    @Test
    void aMigrationsLockIsNamedOnThePrimary() {
        try (TestDatabase database = TestDatabase.on(PRIMARY.superuser()).withPipeline();
                Handle migration = database.open()) {
            migration.begin().execute("ALTER TABLE parse_jobs ADD COLUMN note text");
            database.execute("CREATE TABLE flushes_the_log ()");
            Source standby = replayed(database.owner());

            HealthReport alone = Examination.of(standby);
            HealthReport both = new Doctor(HealthThresholds.USUAL)
                    .examine(Profile.of(standby).withSources(standby, database.owner()));
            migration.rollback();

            assertThat(only(alone.outcomes().get(HealthCheck.LOCKS)).title())
                    .contains("(startup) blocks public.parse_jobs");
            assertThat(only(both.outcomes().get(HealthCheck.LOCKS)).title()).startsWith("Backend ");
        }
    }

    @Test
    void feedbackAndThenAnAbandonedSlotHoldVacuumBack() {
        try (TestDatabase database = Scenario.load(PRIMARY.superuser(), Index.COMPOSITE)) {
            configureStandby("hot_standby_feedback = on");
            Source standby = replayed(database.owner());
            try (Handle report = Jdbi.open(() -> TestDatabase.connect(standby))) {
                report.begin()
                        .execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SELECT FROM parse_jobs LIMIT 1");

                HealthFinding feedback = holder(database, "The standby served by backend");
                feedback.mend().statements().forEach(StandbyTest::onStandby);
                Scenario.patiently().until(() -> horizon(database).status() == CheckOutcome.Status.PASSED);

                database.execute("SELECT pg_create_physical_replication_slot('reports')");
                configureStandby("hot_standby_feedback = on", "primary_slot_name = 'reports'");
                assertThat(holder(database, "The replication slot reports")
                                .mend()
                                .sql())
                        .contains("hot_standby_feedback");
                report.rollback();
            }
            configureStandby("primary_slot_name = ''");
            Scenario.patiently()
                    .until(() -> database.count("SELECT count(*) FROM pg_replication_slots WHERE active") == 0);
            configureStandby("hot_standby_feedback = off");

            Examination.mend(database, List.of(holder(database, "The replication slot reports")));

            Scenario.patiently().until(() -> horizon(database).status() == CheckOutcome.Status.PASSED);
        }
    }

    /** Lets transactions pass until the doctor names that holder. */
    private static HealthFinding holder(TestDatabase database, String title) {
        return Scenario.patiently()
                .until(
                        () -> horizon(
                                        database.execute(
                                                "DO $$ BEGIN FOR n IN 1..25 LOOP PERFORM txid_current(); COMMIT; END LOOP; END $$"))
                                .findings()
                                .stream()
                                .filter(finding -> finding.title().startsWith(title))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }

    private static CheckOutcome horizon(TestDatabase database) {
        return Examination.of(
                        database.owner(), new HealthThresholds(100, 100, 0, 600, 2, HealthThresholds.USUAL.idAge()))
                .outcomes()
                .get(HealthCheck.VACUUM_HORIZON);
    }

    /** The same role and database on the standby, once that has caught up. */
    private static Source replayed(Source onPrimary) {
        String written = Jdbi.create(() -> TestDatabase.connect(PRIMARY.superuser()))
                .withHandle(handle -> handle.createQuery("SELECT pg_current_wal_flush_lsn()::text")
                        .mapTo(String.class)
                        .one());
        try (Handle standby = Jdbi.open(() -> TestDatabase.connect(STANDBY.superuser()))) {
            Scenario.patiently()
                    .until(() -> standby.select("SELECT pg_last_wal_replay_lsn() >= ?::pg_lsn", written)
                            .mapTo(boolean.class)
                            .one());
        }
        return onPrimary.with("port", STANDBY.superuser().port());
    }

    private static void configureStandby(String... settings) {
        List.of(settings).forEach(setting -> onStandby("ALTER SYSTEM SET " + setting));
        onStandby("SELECT pg_reload_conf()");
    }

    private static void onStandby(String statement) {
        Jdbi.create(() -> TestDatabase.connect(STANDBY.superuser())).useHandle(handle -> handle.execute(statement));
    }
}
