package weir.action;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.action.rules.ActionType.RETRY;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.action.journal.ActionOutcome;
import weir.action.journal.SkipReason;
import weir.action.preview.Preview;
import weir.action.rules.ActionTarget;
import weir.action.write.ActionControl;
import weir.action.write.ActionResult;
import weir.model.JobState;
import weir.testing.Link;
import weir.testing.TestDatabase;

class BulkTest {
    private static final ActionTarget FAILED = Operator.all(JobState.FAILED);
    private static final String QUEUED = "SELECT count(*) FROM parse_jobs WHERE state = 'queued'";

    @TempDir
    Path home;

    @Test
    void tenThousandRetriesOverASlowLinkTakeFewTransactionsAndReportTheLockedRow() throws Exception {
        try (TestDatabase database = Operator.failedJobs(10_000);
                Link link = new Link(database.owner());
                Operator weir = new Operator(home, link.source());
                Handle worker = database.open()) {
            Preview preview = weir.preview(RETRY, FAILED);
            worker.begin().execute("SELECT FROM parse_jobs WHERE id = md5('job5000')::uuid FOR UPDATE");
            link.roundTrip(Duration.ofMillis(100));
            List<Integer> progress = new ArrayList<>();

            ActionResult result = weir.actions.apply(
                    preview,
                    "a test",
                    new ActionControl(Double.POSITIVE_INFINITY, soFar -> progress.add(soFar.changed())));
            worker.rollback();

            assertThat(result.skippedLate()).isEqualTo(Map.of(Operator.id(database, "job5000"), SkipReason.LOCKED));
            assertThat(progress).isSorted().endsWith(9999).hasSizeBetween(4, 100);
            assertThat(database.count(QUEUED)).isEqualTo(9999);
        }
    }

    @Test
    void jobsThatFailAgainAtOnceAreRetriedOnceAndTheActionEnds() {
        try (TestDatabase database = Operator.failedJobs(1500);
                Operator weir = new Operator(home, database.owner())) {
            ActionControl failing = new ActionControl(
                    Double.POSITIVE_INFINITY,
                    _ -> database.execute(
                            "UPDATE parse_jobs SET state = 'failed', attempt = attempt + 1 WHERE state = 'queued'"));

            ActionResult result = weir.actions.apply(weir.preview(RETRY, FAILED), "a test", failing);

            assertThat(result.outcome().changed()).isEqualTo(1500);
            assertThat(database.count("SELECT count(*) FROM parse_jobs WHERE attempt = 2"))
                    .isEqualTo(1500);
            assertThat(weir.undo(result).outcome().skips()).isEqualTo(Map.of("moved", 1500));
        }
    }

    @Test
    void pacingSpreadsTheJobsAndStopLeavesTheRest() {
        try (TestDatabase database = Operator.failedJobs(100);
                Operator weir = new Operator(home, database.owner())) {
            AtomicReference<ActionControl> control = new AtomicReference<>();
            control.set(new ActionControl(20, soFar -> {
                assertThat(weir.journal().getFirst().outcome()).isEqualTo(soFar);
                assertThat(weir.actions.settle()).isEmpty();
                if (soFar.changed() == 40) {
                    control.get().stop();
                }
            }));
            Preview preview = weir.preview(RETRY, FAILED);
            long began = System.nanoTime();

            ActionResult result = weir.actions.apply(preview, "a test", control.get());

            assertThat(Duration.ofNanos(System.nanoTime() - began)).isGreaterThan(Duration.ofSeconds(1));
            assertThat(result.outcome().describeWithStatus())
                    .isEqualTo("Stopped: 40 jobs changed, 60 skipped (60 stopped)");
            assertThat(database.count(QUEUED)).isEqualTo(40);
        }
    }

    @Test
    void aMigrationsLockEndsTheActionButRefusalsDoNot() {
        try (TestDatabase database = Operator.failedJobs(500);
                Operator weir = new Operator(home, database.owner())) {
            Preview preview = weir.preview(RETRY, FAILED);
            try (Handle migration = database.open()) {
                migration.begin().execute("LOCK parse_jobs");
                ActionOutcome outcome = weir.apply(preview).outcome();
                migration.rollback();
                assertThat(outcome.problem()).contains("holds a lock");
                assertThat(outcome.skips()).isEqualTo(Map.of("interrupted", 500));
            }
            database.execute("ALTER TABLE parse_jobs ADD CONSTRAINT frozen CHECK (state = 'failed' OR enqueued_at > '"
                    + Operator.text(
                            database, "SELECT enqueued_at::text FROM parse_jobs ORDER BY enqueued_at OFFSET 29 LIMIT 1")
                    + "')");

            assertThat(weir.apply(preview).outcome().describe()).isEqualTo("470 jobs changed, 30 skipped (30 refused)");
        }
    }
}
