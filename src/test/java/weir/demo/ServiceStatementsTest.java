package weir.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.TestWindow.patiently;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import weir.demo.ServiceStatements.Claim;
import weir.testing.TestDatabase;

/** The workers' statements, interleaved by hand on the fixture's 212-page document. */
class ServiceStatementsTest {
    private static final String REPORT = "CAST(md5('job1') AS uuid)";

    private final TestDatabase database = TestDatabase.empty().withPipeline();
    private final ServiceStatements statements = new ServiceStatements(
            Jdbi.create(() -> TestDatabase.connect(database.owner())),
            TestWorkers.steady(Duration.ZERO).withBatch(1).settings());

    @BeforeEach
    void leaveOnlyTheLastTwoPagesToDo() {
        database.execute("UPDATE parse_jobs SET state = CASE WHEN id = " + REPORT + " THEN 'queued' ELSE 'done' END;"
                + "UPDATE parse_pages SET state = 'done', attempt = 1, last_error = NULL WHERE page_no <= 210");
    }

    @AfterEach
    void drop() {
        database.close();
    }

    @Test
    void aWorkerWhoseJobWasReclaimedChangesNothing() {
        Claim stale = statements.claim(Channel.UPLOADS, "slow").getFirst();
        assertThat(statements.claim(Channel.UPLOADS, "eager"))
                .as("while the lease lives")
                .isEmpty();
        statements.recordPage(stale, 211, null);
        database.execute("UPDATE parse_jobs SET lease_expires = now() - interval '1 second'");
        Claim fresh = statements.claim(Channel.UPLOADS, "eager").getFirst();
        List<Map<String, Object>> before = everything();

        assertThat(statements.recordPage(stale, 212, null)).isFalse();
        statements.heartbeat(List.of(stale));
        statements.conclude(stale);
        statements.fail(stale, "too late");
        statements.handBack(stale, null);

        assertThat(everything()).isEqualTo(before);
        assertThat(fresh).isEqualTo(new Claim(stale.job(), stale.attempt() + 1, true, List.of(212), List.of(212)));
    }

    @Test
    void aLockedJobIsSkipped() {
        try (Handle other = database.open()) {
            other.useTransaction(held -> {
                held.execute("SELECT FROM parse_jobs FOR UPDATE");
                assertThat(statements.claim(Channel.UPLOADS, "worker")).isEmpty();
            });
        }
        assertThat(statements.claim(Channel.UPLOADS, "worker")).hasSize(1);
    }

    @Test
    void aPageCancelledWhileItIsParsedKeepsItsDocumentFromPassingAsDone() {
        Claim claim = statements.claim(Channel.UPLOADS, "worker").getFirst();
        statements.recordPage(claim, 211, null);

        whileTheJobIsLocked(
                () -> statements.recordPage(claim, 212, null),
                "UPDATE parse_pages SET state = 'cancelled' WHERE page_no = 212");
        statements.conclude(claim);

        assertThat(report()).containsEntry("state", "partial").containsEntry("last_error", "Page 212 was cancelled");
    }

    @Test
    void aPageQueuedAgainAtTheLastMomentIsNotLost() {
        Claim claim = statements.claim(Channel.UPLOADS, "worker").getFirst();
        claim.pages().forEach(page -> statements.recordPage(claim, page, null));

        whileTheJobIsLocked(
                () -> statements.conclude(claim), "UPDATE parse_pages SET state = 'queued' WHERE page_no = 7");

        assertThat(statements.claim(Channel.UPLOADS, "worker").getFirst().pages())
                .containsExactly(7);
    }

    @Test
    void aFailedPagePausesItsDocument() {
        Claim claim = statements.claim(Channel.UPLOADS, "worker").getFirst();
        statements.recordPage(claim, 211, "Smudged");
        statements.conclude(claim);

        assertThat(report())
                .containsEntry("state", "partial")
                .containsEntry("last_error", "Smudged")
                .containsEntry("lease_expires", null)
                .containsEntry("finished_at", null);
    }

    /** Changes pages once the worker waits for the job, which would deadlock if it had locked a page first. */
    private void whileTheJobIsLocked(Runnable worker, String change) {
        try (Handle operator = database.open()) {
            operator.begin().execute("SELECT FROM parse_jobs FOR UPDATE");
            CompletableFuture<Void> work = CompletableFuture.runAsync(worker, Thread::startVirtualThread);
            patiently()
                    .until(() -> database.count("SELECT count(*) FROM pg_stat_activity"
                                    + " WHERE datname = current_database() AND wait_event_type = 'Lock'")
                            == 1);
            operator.execute(change);
            operator.commit();
            work.join();
        }
    }

    private Map<String, Object> report() {
        return database.rows("SELECT * FROM parse_jobs WHERE id = " + REPORT).getFirst();
    }

    private List<Map<String, Object>> everything() {
        return database.rows("SELECT CAST(job AS text), CAST(page AS text)"
                + " FROM parse_jobs job JOIN parse_pages page ON job_id = id ORDER BY page_no");
    }
}
