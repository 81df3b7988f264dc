package weir.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.Test;
import weir.mapping.QueueConnection;
import weir.model.JobState;
import weir.model.Reading;
import weir.testing.Presets;
import weir.testing.TestDatabase;

/** Libraries in which a job's row does not tell all. */
class LibraryWatchTest {
    private static SteppedWatch watch(TestDatabase database) {
        return new SteppedWatch(database, Presets.attach(database.owner(), null));
    }

    @Test
    void aProcrastinateJobIsStuckWhileItsWorkerIsSilent() {
        try (TestDatabase database = Presets.load("procrastinate");
                SteppedWatch watch = watch(database)) {
            assertThat(watch.counted().backlog().expiredLeases()).isOne();
            database.execute("UPDATE procrastinate_workers SET last_heartbeat = now() + interval '1 hour'");
            assertThat(watch.poll().backlog().expiredLeases()).isZero();
            database.execute("UPDATE procrastinate_workers SET last_heartbeat = now() - interval '1 minute'");
            assertThat(watch.poll().backlog().expiredLeases()).isEqualTo(2);
        }
    }

    @Test
    void aQueJobRunsWhileItIsLockedAndOneThatIsPutOffHasNotSucceeded() {
        try (TestDatabase database = Presets.load("que");
                SteppedWatch watch = watch(database);
                Handle worker = database.open()) {
            watch.counted();
            worker.execute("SELECT pg_advisory_lock(1), pg_advisory_lock(2)");
            assertThat(watch.poll().countOrZero(JobState.RUNNING)).isEqualTo(2);

            worker.execute("DELETE FROM que_jobs WHERE id = 1");
            worker.execute("UPDATE que_jobs SET run_at = now() + interval '1 hour', error_count = 1 WHERE id = 2");
            worker.execute("UPDATE que_jobs SET run_at = now() + interval '1 hour' WHERE id = 3");
            Reading reading = watch.poll();
            assertThat(reading.countOrZero(JobState.RUNNING)).isZero();
            assertThat(reading.flow().completed()).isOne();
        }
    }

    @Test
    void timesInAnotherZoneThanThePresetsRaiseADoubt() {
        try (TestDatabase database = Presets.load("oban");
                QueueConnection connection = Presets.attach(database.owner(), null)) {
            assertThat(connection.queue().doubts()).isEmpty();
            for (String zone : new String[] {"Europe/Paris", "UTC", "America/Lima", "UTC"}) {
                database.execute("INSERT INTO oban_jobs (inserted_at) VALUES (timezone('" + zone + "', now()))");
                connection.checkRows();
                assertThat(connection.queue().doubts()).as(zone).hasSize(zone.equals("UTC") ? 0 : 1);
            }
        }
    }
}
