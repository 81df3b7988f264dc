package weir.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.testing.TestWindow.patiently;

import java.nio.file.Path;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.testing.Cli;
import weir.testing.TestDatabase;
import weir.testing.TestServer;

/** The story, as the dashboard's own role sees it. */
class DemoTest {
    private static Demo demo;
    private static Handle operator;

    @BeforeAll
    static void start() {
        demo = Demo.start(TestServer.HOME);
        operator = Jdbi.open(() -> TestDatabase.connect(demo.profile().source()));
    }

    @AfterAll
    static void stop() {
        operator.close();
        demo.close();
    }

    @Test
    void opensOnABurstThatHasPeaked() {
        double quiet = perSecond("enqueued_at", 3000, 900);
        double peak = perSecond("enqueued_at", 520, 420);
        double finishing = perSecond("finished_at", 400, 100);

        assertThat(quiet).isBetween(2.5, 3.5);
        assertThat(finishing).as("8 workers at 3 jobs a second").isBetween(23.0, 25.0);
        assertThat(peak).isGreaterThan(2 * finishing);
        assertThat(perSecond("enqueued_at", 90, 30)).isBetween(quiet, finishing * 0.7);
        assertThat(jobs("state = 'queued'")).isBetween(3000L, 5000L);
        assertThat(jobs("state = 'queued' AND attempt = 0 AND enqueued_at < now() - interval '5 minutes'"))
                .as("late jobs")
                .isZero();
        assertThat(jobs("finished_at < now() - interval '2 days'")).isPositive();
        assertThat(count("SELECT count(DISTINCT left(last_error, 12)) FROM parse_jobs WHERE state <> 'done'"))
                .isGreaterThanOrEqualTo(6);
        assertThat(jobs("state = 'running' AND lease_expires < now() OR attempt > 1 AND finished_at IS NULL"))
                .isPositive();
    }

    @Test
    void eachQueueHasItsOwnWorkersAndUrgentJobsGoFirst() {
        assertThat(jobs("(queue = 'email') <> (worker LIKE 'mailroom-%')")).isZero();
        assertThat(count("SELECT count(DISTINCT kind) FROM parse_jobs")).isEqualTo(5);
        assertThat(
                        jobs(
                                "urgency > 0 AND attempt = 1 AND started_at > enqueued_at + interval '30 s' AND state = 'done'"))
                .isZero();
        patiently().until(() -> jobs("state = 'queued' AND attempt > 0 AND ready_at > now()") > 0);
    }

    @Test
    void thePastIsConsistent() {
        assertThat(jobs("enqueued_at > started_at OR started_at > finished_at OR finished_at > clock_timestamp()"))
                .isZero();
        assertThat(jobs("(finished_at IS NOT NULL) <> (state IN ('done', 'failed', 'cancelled'))"))
                .isZero();
        assertThat(jobs("state = 'done' AND id IN (SELECT job_id FROM parse_pages WHERE state <> 'done')"))
                .isZero();
        assertThat(jobs("NOT EXISTS (SELECT FROM outbox WHERE job_id = parse_jobs.id AND created_at = enqueued_at)"))
                .isZero();
    }

    @Test
    void theReportPausedOnPage34FinishesOnceThatPageIsRetried() {
        String job = "(SELECT parse_jobs.id FROM parse_jobs JOIN documents ON documents.id = document_id"
                + " WHERE filename = 'annual-report.pdf')";
        String pages = "SELECT count(*) FROM parse_pages WHERE job_id = " + job;
        assertThat(count(pages)).isEqualTo(212);
        assertThat(count(pages + " AND state = 'done'")).isEqualTo(33);

        operator.useTransaction(retry -> {
            retry.execute("UPDATE parse_jobs SET state = 'queued' WHERE state = 'partial' AND id = " + job);
            // The last pages would only make the test longer.
            retry.execute("UPDATE parse_pages SET state = 'done' WHERE page_no > 40 AND job_id = " + job);
            retry.execute("UPDATE parse_pages SET state = 'queued' WHERE state = 'failed' AND job_id = " + job);
        });

        patiently().until(() -> jobs("state = 'done' AND id = " + job) == 1);
        assertThat(count(pages + " AND attempt = CASE WHEN page_no = 34 THEN 2 ELSE 1 END"))
                .isEqualTo(40);
    }

    @Test
    void theDashboardsRoleMayWatchAndUpdateAndNoMore() {
        assertThat(demo.profile().name()).isEqualTo("Demo");
        assertThat(demo.profile().actions()).isTrue();
        assertThat(count("SELECT count(*) FROM pg_roles WHERE rolname = current_user"
                        + " AND pg_has_role('pg_monitor', 'USAGE') AND NOT (rolsuper OR rolcreaterole OR rolcreatedb)"))
                .isOne();
        assertThatThrownBy(() -> operator.execute("DELETE FROM parse_jobs")).hasMessageContaining("permission denied");
        assertThatThrownBy(() -> operator.execute("CREATE TABLE mine ()")).hasMessageContaining("permission denied");
    }

    @Test
    void theDoctorAsksForNoIndexOrRight(@TempDir Path home) {
        Cli doctor = Cli.run(home, "doctor", TestDatabase.url(demo.profile().source()));
        assertThat(doctor.out()).isNotBlank().doesNotContain("CREATE INDEX", "GRANT ");
    }

    private static double perSecond(String column, int fromSecondsAgo, int toSecondsAgo) {
        String opening = "(SELECT min(enqueued_at) + interval '3 days' FROM parse_jobs)";
        return jobs("queue = 'uploads' AND extract(epoch FROM " + opening + " - " + column + ") BETWEEN " + toSecondsAgo
                        + " AND " + fromSecondsAgo)
                / (double) (fromSecondsAgo - toSecondsAgo);
    }

    private static long jobs(String condition) {
        return count("SELECT count(*) FROM parse_jobs WHERE " + condition);
    }

    private static long count(String sql) {
        return operator.createQuery(sql).mapTo(Long.class).one();
    }
}
