package weir.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weir.model.Count;
import weir.model.JobState;
import weir.model.Moves;
import weir.model.Reading;
import weir.testing.Presets;
import weir.testing.Slow;
import weir.testing.TestDatabase;

/** Queues that span tables, followed as large ones are: no poll reads a table whole. */
@Slow
class SideTablesTest {
    private static final String ARCHIVE = """
            UPDATE pgboss.version SET version = 24;
            CREATE TABLE pgboss.archive (LIKE pgboss.job, archived_on timestamptz DEFAULT now(), PRIMARY KEY (name, id))""";

    private TestDatabase database;
    private SteppedWatch watch;
    private Reading reading;
    private Moves moves = Moves.NONE;

    @AfterEach
    void close() {
        watch.close();
        database.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"solid-queue", "laravel", "good-job", "hangfire", "jobrunr"})
    void eachStepOfAWorkerIsSeenInTheNextPollAndAFailureIsNoSuccess(String preset) {
        open(Presets.load(preset));
        long queued = reading.countOrZero(JobState.QUEUED);

        Object first = claim();
        Object second = claim();
        poll(1);
        assertThat(count(JobState.RUNNING)).isEqualTo(4);

        database.execute("SELECT finish('" + first + "'), finish('" + second + "', 'disk full')");
        poll(3);
        assertThat(moved()).isEqualTo("0 arrived, 1 succeeded, 1 failed, 0 backed off, 0 returned, 0 removed");

        database.execute("SELECT enqueue('emails', '0'); SELECT finish(claim(), 'disk full')");
        poll(3);
        assertThat(moved()).isEqualTo("1 arrived, 1 succeeded, 2 failed, 0 backed off, 0 returned, 0 removed");
        assertThat(List.of(count(JobState.QUEUED), count(JobState.RUNNING), count(JobState.FAILED)))
                .containsExactly(queued - 2, 2L, 4L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            solid-queue | solid_queue_processes SET last_heartbeat_at = utc()
            good-job    | good_job_processes SET updated_at = utc()
            hangfire    | hangfire.server SET lastheartbeat = now()
            """)
    void aHeartbeatInTheTableOfWorkersKeepsItsJobsAlive(String preset, String heartbeat) {
        open(Presets.load(preset));
        assertThat(reading.backlog().expiredLeases()).isOne();

        database.execute("UPDATE " + heartbeat);
        poll(1);
        assertThat(reading.backlog().expiredLeases()).isZero();

        database.execute("UPDATE " + heartbeat + " - interval '6 minutes'");
        poll(1);
        assertThat(reading.backlog().expiredLeases()).isEqualTo(2);
        assertThat(moves).isEqualTo(Moves.NONE);
    }

    @Test
    void aSolidQueueJobThatIsEnqueuedAgainHasBackedOffThoughItsRowFinishes() {
        open(Presets.load("solid-queue"));
        String retry = "SELECT enqueue(queue_name, '1 hour', 1, active_job_id) FROM solid_queue_jobs WHERE id = ";

        Object job = claim();
        poll(1);
        database.execute(retry + job);
        poll(1);
        database.execute("SELECT finish(" + job + ")");
        poll(1);
        assertThat(moved()).isEqualTo("0 arrived, 0 succeeded, 0 failed, 1 backed off, 0 returned, 0 removed");

        database.execute("DELETE FROM solid_queue_ready_executions WHERE job_id = 10");
        poll(1);
        assertThat(reading.otherValues()).containsEntry("no execution", 1L);
    }

    @Test
    void pausingASolidQueueOrLiftingALimitChangesNoJobsRowAndIsSeen() {
        open(Presets.load("solid-queue"));

        database.execute("INSERT INTO solid_queue_pauses (queue_name) VALUES ('emails')");
        poll(1);
        assertThat(count(JobState.QUEUED)).isEqualTo(2);

        database.execute("""
                DELETE FROM solid_queue_pauses;
                DELETE FROM solid_queue_blocked_executions;
                INSERT INTO solid_queue_ready_executions (job_id, queue_name) VALUES (16, 'reports')""");
        poll(1);
        assertThat(count(JobState.QUEUED)).isEqualTo(7);
    }

    @Test
    void aLaravelJobIsOneJobThroughItsReleaseItsLateFailureAndItsRetry() {
        open(Presets.load("laravel"));
        String push = "INSERT INTO jobs (queue, payload, attempts, available_at, created_at) SELECT queue, payload, ";

        database.execute("WITH gone AS (DELETE FROM jobs WHERE id = 3 RETURNING *) " + push
                + "attempts, epoch('1 hour'), epoch() FROM gone");
        poll(3);
        assertThat(moved()).isEqualTo("0 arrived, 0 succeeded, 0 failed, 1 backed off, 0 returned, 0 removed");

        Object job = claim();
        poll(1);
        database.execute("CREATE TABLE handling AS TABLE jobs; DELETE FROM jobs WHERE id = " + job);
        poll(1);
        database.execute("INSERT INTO failed_jobs (uuid, queue, payload, exception)"
                + " SELECT 'late', queue, payload, 'Exception: no' FROM handling WHERE id = " + job);
        poll(3);
        assertThat(moved()).isEqualTo("0 arrived, 0 succeeded, 1 failed, 1 backed off, 0 returned, 0 removed");

        database.execute(
                "WITH gone AS (DELETE FROM failed_jobs RETURNING *) " + push + "0, epoch(), epoch() FROM gone");
        poll(3);
        assertThat(moved()).isEqualTo("0 arrived, 0 succeeded, 1 failed, 1 backed off, 3 returned, 0 removed");
        assertThat(count(JobState.FAILED)).isZero();
    }

    @Test
    void aQueueWhoseFailuresCannotBeReadSaysSo() {
        open(Presets.load("laravel").execute("DROP TABLE failed_jobs"));

        assertThat(reading.notes()).anyMatch(note -> note.contains("looks like one that succeeded"));
        assertThat(reading.counts()).doesNotContainKey(JobState.FAILED);
    }

    @Test
    void archivedJobsStayInTheCountsAndArchivingIsNoWork() {
        open(Presets.load("pg-boss").execute(ARCHIVE));
        assertThat(counts()).isEqualTo("scheduled 3 queued 5 running 2 done 4 failed 2 cancelled 1");

        database.execute("""
                WITH old AS (DELETE FROM pgboss.job WHERE state > 'active' OR state = 'retry' AND start_after < now() RETURNING *)
                INSERT INTO pgboss.archive SELECT * FROM old;
                SELECT pg_stat_force_next_flush()""");
        watch.until(now -> {
            reading = now;
            moves = moves.plus(now.breakdown().whole().latest());
            assertThat(counts()).isEqualTo("scheduled 3 queued 3 running 2 done 4 failed 2 cancelled 3");
            assertThat(now.counts().values()).allMatch(Count::exact);
        });
        assertThat(moved()).isEqualTo("0 arrived, 0 succeeded, 0 failed, 0 backed off, 0 returned, 2 removed");
    }

    private void open(TestDatabase loaded) {
        database = loaded.execute("SELECT pg_stat_force_next_flush()");
        watch = new SteppedWatch(
                database, Presets.attach(Presets.reader(database), null), new JobTracker.Limits(1_000, 1_000, 0));
        reading = watch.counted();
    }

    private Object claim() {
        return database.rows("SELECT claim()").getFirst().get("claim");
    }

    private void poll(int times) {
        for (int i = 0; i < times; i++) {
            reading = watch.step(1).reading();
            moves = moves.plus(reading.breakdown().whole().latest());
        }
    }

    private long count(JobState state) {
        return reading.countOrZero(state);
    }

    private String counts() {
        return reading.states().stream()
                .map(state -> state.word() + " " + count(state))
                .collect(Collectors.joining(" "));
    }

    private String moved() {
        return "%d arrived, %d succeeded, %d failed, %d backed off, %d returned, %d removed"
                .formatted(
                        moves.arrived(),
                        moves.succeeded(),
                        moves.failed(),
                        moves.backedOff(),
                        moves.returned(),
                        moves.removed());
    }
}
