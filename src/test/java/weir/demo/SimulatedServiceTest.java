package weir.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.testing.TestWindow.patiently;

import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import weir.model.UsageException;
import weir.testing.TestDatabase;

class SimulatedServiceTest {
    private static final TestWorkers QUICK = TestWorkers.steady(Duration.ofMillis(10));

    private final TestDatabase database = TestDatabase.empty().withPipeline().execute("TRUNCATE documents CASCADE");

    @AfterEach
    void drop() {
        database.close();
    }

    @Test
    void everyPageIsParsedOnceThoughWorkersDieAndConnectionsBreak() {
        try (ScriptedService service =
                ScriptedService.start(database.owner(), QUICK.withLease(Duration.ofSeconds(1), Duration.ZERO))) {
            service.upload(300);
            for (int round = 1; round <= 3; round++) {
                int goal = round * 40;
                service.setWorkers(6);
                patiently().until(() -> jobs("state = 'done'") >= goal);
                service.killWorker();
                service.setWorkers(2);
            }
            database.execute("SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                    + " WHERE datname = current_database() AND application_name = 'document-service'");
            patiently().until(() -> jobs("state = 'done'") == 300);
            patiently().until(() -> database.count("SELECT count(published_at) FROM outbox") == 300);
        }

        assertThat(jobs("attempt > 1")).isPositive();
        assertThat(database.count("SELECT count(DISTINCT job_id) FROM parse_pages"))
                .isEqualTo(300);
        assertThat(database.rows("SELECT * FROM parse_pages WHERE attempt <> 1 OR state <> 'done'"))
                .isEmpty();
        assertThat(jobs("enqueued_at <= started_at AND started_at <= finished_at AND lease_expires IS NULL"))
                .isEqualTo(300);
    }

    @Test
    void eachFlawEndsAsItShould() {
        Random random = new Random(1);
        List<Upload> uploads = List.of(DocumentFlaw.values()).stream()
                .map(flaw -> flaw.drawUpload(() -> Upload.of(random, "tenant", "scan", flaw.name(), 3)))
                .toList();
        TestWorkers settings = QUICK.withFlaws(true).withBatch(1).withLease(Duration.ofMillis(500), Duration.ZERO);
        new ServiceStatements(Jdbi.create(() -> TestDatabase.connect(database.owner())), settings.settings())
                .upload(uploads);

        try (ScriptedService service = ScriptedService.start(database.owner(), settings)) {
            service.setWorkers(3);
            patiently().until(() -> jobs("state IN ('queued', 'running')") == 0);
            assertThat(files("state = 'failed' AND last_error <> ''"))
                    .containsExactly("CORRUPT", "ENCRYPTED", "POISON", "TOO_LARGE");
            assertThat(files("state = 'partial'")).containsExactly("SLOW_PAGE", "TANGLED_PAGE");
            assertThat(files("state = 'done' AND attempt > 1")).contains("FLAKY");
            assertThat(files("attempt = 5")).contains("POISON");

            database.execute("UPDATE parse_jobs SET state = 'queued' WHERE state = 'partial';"
                    + "UPDATE parse_pages SET state = 'queued' WHERE state = 'failed'");
            patiently().until(() -> jobs("state = 'done'") == 4);
        }
        assertThat(database.count("SELECT count(*) FROM parse_pages WHERE attempt > 1"))
                .isEqualTo(2);
    }

    @Test
    void heartbeatsKeepAWaitingBatchAndClosingHandsItBack() {
        try (ScriptedService service =
                ScriptedService.start(database.owner(), QUICK.withLease(Duration.ofSeconds(1), Duration.ZERO))) {
            service.setCap(OptionalDouble.of(0));
            service.upload(3);
            service.setWorkers(1);
            patiently().until(() -> jobs("attempt = 1 AND lease_expires > started_at + interval '1.5 seconds'") == 3);
        }

        assertThat(jobs("state = 'queued' AND lease_expires IS NULL")).isEqualTo(3);
    }

    @Test
    void controlsRefuseWhatIsOutOfRange() {
        try (ScriptedService service = ScriptedService.start(database.owner(), QUICK)) {
            assertThatThrownBy(() -> service.setWorkers(33)).hasMessage("Choose 0 to 32 workers.");
            assertThatThrownBy(() -> service.setCap(OptionalDouble.of(Double.NaN)))
                    .isInstanceOf(UsageException.class);
            assertThatThrownBy(() -> service.setArrivals(-1)).isInstanceOf(UsageException.class);
            assertThat(service.killWorker()).isFalse();
            assertThat(service.sendInvoices(100_001)).isFalse();
            assertThat(service.invoicesToSend()).isZero();

            assertThat(service.sendInvoices(70)).isTrue();
            patiently().until(() -> service.invoicesToSend() == 0);
            assertThat(jobs("true")).isEqualTo(70);
        }
    }

    private long jobs(String condition) {
        return database.count("SELECT count(*) FROM parse_jobs WHERE " + condition);
    }

    private List<Object> files(String condition) {
        return database
                .rows("SELECT filename FROM parse_jobs JOIN documents ON documents.id = document_id WHERE " + condition
                        + " ORDER BY 1")
                .stream()
                .map(row -> row.get("filename"))
                .toList();
    }
}
