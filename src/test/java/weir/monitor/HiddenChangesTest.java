package weir.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.model.JobState.CANCELLED;
import static weir.model.JobState.FAILED;
import static weir.model.JobState.QUEUED;
import static weir.testing.Jobs.insert;
import static weir.testing.Jobs.work;

import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import weir.model.Reading;
import weir.testing.TestDatabase;
import weir.testing.TestDatabase.Index;

/** Changes that the server's counters do not show, as when busy workers keep them behind. */
class HiddenChangesTest {
    /** Up to 1,000 jobs at rest are then checked at each poll. */
    private static final JobTracker.Limits LIMITS = new JobTracker.Limits(400_000, 20_000, 4);

    private static final String CANCEL_EVERY_450TH = """
        SET track_counts = off;
        UPDATE parse_jobs SET state = 'cancelled' WHERE ctid IN (
            SELECT ctid FROM (SELECT ctid, row_number() OVER () FROM parse_jobs WHERE state = 'failed') failed WHERE row_number % 450 = 0)""";

    @AutoClose
    private final TestDatabase database = TestDatabase.empty();

    @AutoClose
    private final Handle worker = database.open();

    @Test
    void amongFewJobsAtRestOneShowsAtTheNextPoll() {
        try (SteppedWatch watch = watchBusyWorkers(900)) {
            database.execute(CANCEL_EVERY_450TH);

            Reading reading = watch.step(1).reading();

            watch.assertRight(reading);
            assertThat(reading.counts().get(CANCELLED))
                    .extracting("value", "exact")
                    .containsExactly(2L, true);
        }
    }

    @Test
    void oneThatIsFoundLateCostsTheWordExactUntilWorkersPause() {
        try (SteppedWatch watch = watchBusyWorkers(7_000)) {
            database.execute(CANCEL_EVERY_450TH);

            Reading reading = watch.until(next -> {
                worker.execute(work(1, "done"));
                assertThat(next.countOrZero(CANCELLED)).isEqualTo(15);
            });

            assertThat(reading.counts().get(FAILED).exact()).isFalse();
            assertThat(reading.flow().totalsExact()).isFalse();
            assertThat(reading.notes()).anyMatch(note -> note.startsWith("Something other than the workers"));
            watch.untilRight();
        }
    }

    @Test
    void aDoneJobThatIsQueuedAgainShowsAtOnceBesideAShortBacklog() {
        try (SteppedWatch watch = watchBusyWorkers(0)) {
            long before = watch.step(1).reading().countOrZero(QUEUED);
            database.execute("SET track_counts = off; UPDATE parse_jobs SET state = 'queued' WHERE ctid = '(5,1)'");

            // The pause earns back whatever the last listing cost on a busy machine.
            assertThat(watch.step(600).reading().countOrZero(QUEUED)).isEqualTo(before + 1);
        }
    }

    /** Blocks are half empty, so that a changed row stays in its own, where no search for new rows looks. */
    private SteppedWatch watchBusyWorkers(int failed) {
        String old = "now() - interval '1 day'";
        database.withParseJobs(0, 0, Index.COMPOSITE)
                .execute(
                        "ALTER TABLE parse_jobs SET (fillfactor = 50, autovacuum_enabled = off); SET track_counts = off;"
                                + insert(failed, "failed", 3, old)
                                + insert(2_000, "done", 1, old)
                                + insert(2_000, "queued", 0, "now() - interval '1 minute'"));
        SteppedWatch watch = new SteppedWatch(database, database.attachAsReader(), LIMITS);
        watch.counted();
        watch.untilRight();
        worker.execute(work(1, "done"));
        watch.step(1);
        return watch;
    }
}
