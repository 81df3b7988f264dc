package weir.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.model.JobState.FAILED;
import static weir.model.JobState.QUEUED;
import static weir.testing.Jobs.arrive;
import static weir.testing.Jobs.insert;
import static weir.testing.Jobs.work;

import java.io.IOException;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.db.saved.Profile;
import weir.mapping.QueueConnection;
import weir.model.Count;
import weir.model.JobState;
import weir.model.Reading;
import weir.monitor.totals.CounterCheck;
import weir.monitor.tracking.ServerProbe;
import weir.testing.Link;
import weir.testing.TestDatabase;
import weir.testing.TestDatabase.Index;

/** What a poll reads of a table that is too large to read whole, and what it then knows. */
class FollowingTest {
    private static final JobTracker.Limits SMALL = new JobTracker.Limits(400_000, 30_000, 4);

    @AutoClose
    private final TestDatabase database = TestDatabase.empty();

    @Test
    void aPollTakesThreeRoundTrips() throws IOException {
        database.withParseJobs(2_000, 500, Index.COMPOSITE);
        try (Link link = new Link(database.reader());
                SteppedWatch watch =
                        new SteppedWatch(database, QueueConnection.open(Profile.of(link.source())), SMALL);
                Handle worker = database.open()) {
            watch.counted();
            int fewest = Integer.MAX_VALUE;
            // The pool also pings a connection that has lain idle, as it may on a busy machine.
            for (int poll = 0; poll < 5; poll++) {
                worker.execute(arrive(5) + work(5, "done"));
                fewest = Math.min(
                        fewest,
                        link.roundTripsOf(() -> watch.assertRight(watch.step(1).reading())));
            }
            assertThat(fewest).isEqualTo(3);
        }
    }

    @Test
    void aLongBacklogIsCheckedInTurnsOnlyWhileWorkersTakeTheOldest() {
        database.withParseJobs(2_000, 6_000, Index.COMPOSITE);
        try (SteppedWatch watch = new SteppedWatch(database, database.attachAsReader(), SMALL);
                Handle worker = database.open()) {
            watch.counted();
            for (int poll = 0; poll < 15; poll++) {
                worker.execute(work(10, "done"));
                Reading reading = watch.step(1).reading();
                watch.assertRight(reading);
                assertThat(reading.counts().get(QUEUED).exact()).isTrue();
            }
            for (int poll = 0; poll < 4; poll++) {
                worker.execute("UPDATE parse_jobs SET state = 'done', attempt = 1 WHERE id IN"
                        + " (SELECT id FROM parse_jobs WHERE state = 'queued' ORDER BY md5(id::text) LIMIT 30)");
                Reading reading = watch.step(1).reading();
                assertThat(reading.counts().get(QUEUED).exact())
                        .as("poll %d", poll)
                        .isEqualTo(poll > 0);
                if (poll > 0) {
                    watch.assertRight(reading);
                }
            }
        }
    }

    @Test
    void weirsOwnActionShowsAtOnceThoughTheCountersAreSilent() {
        database.withParseJobs(4_000, 0, Index.COMPOSITE);
        QueueConnection connection = database.attachAsReader();
        try (SteppedWatch watch = new SteppedWatch(database, connection, SMALL)) {
            watch.counted();
            String key = (String) database.rows("SELECT id::text FROM parse_jobs WHERE state = 'done' LIMIT 1")
                    .getFirst()
                    .get("id");
            database.execute("DELETE FROM parse_jobs WHERE ctid IN ('(0,2)', '(0,3)')")
                    .execute("VACUUM parse_jobs");
            watch.untilRight();

            database.execute("SET track_counts = off; UPDATE parse_jobs SET state = 'queued' WHERE id = '" + key + "'");
            connection.noteWritten(Stream.of(key));

            Reading reading = watch.step(1).reading();
            assertThat(reading.counts().get(QUEUED).value()).isEqualTo(1);
            assertThat(reading.flow().moves()).extracting("arrived", "returned").containsExactly(0L, 1L);
            watch.untilRight();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"parse_jobs", "ALL TABLES IN SCHEMA public"})
    void followsPartitionsWithOrWithoutTheRightToReadEach(String granted) {
        database.execute("""
                CREATE TABLE parse_jobs (
                    id uuid PRIMARY KEY, document_id uuid NOT NULL, state text NOT NULL, attempt int NOT NULL,
                    lease_expires timestamptz, enqueued_at timestamptz NOT NULL
                ) PARTITION BY HASH (id);
                CREATE TABLE even PARTITION OF parse_jobs FOR VALUES WITH (MODULUS 2, REMAINDER 0);
                CREATE TABLE odd PARTITION OF parse_jobs FOR VALUES WITH (MODULUS 2, REMAINDER 1);
                """ + Index.COMPOSITE.sql + ";" + insert(3_000, "done", 1, "now() - interval '1 day'")
                + insert(30, "failed", 3, "now() - interval '1 day'")
                + insert(900, "queued", 0, "now() - interval '1 minute'"));
        QueueConnection connection = QueueConnection.open(Profile.of(database.role("SELECT ON " + granted)));
        try (SteppedWatch watch = new SteppedWatch(database, connection, SMALL)) {
            watch.assertRight(watch.counted());

            database.execute(arrive(40) + work(300, "done") + work(7, "failed"));

            Reading reading = watch.poll();
            watch.assertRight(reading);
            assertThat(reading.counts().get(FAILED))
                    .extracting("value", "exact")
                    .containsExactly(37L, true);
            assertThat(reading.flow())
                    .extracting("arrived", "completed", "totalsExact")
                    .containsExactly(40L, 307L, true);
        }
    }

    @Test
    void aKeyThatRepeatsMakesNoCountExact() {
        database.withParseJobs(100, 10, Index.COMPOSITE).execute("""
                ALTER TABLE parse_jobs DROP CONSTRAINT parse_jobs_pkey;
                INSERT INTO parse_jobs SELECT * FROM parse_jobs WHERE state = 'queued'""");
        try (SteppedWatch watch = new SteppedWatch(database)) {
            Reading reading = watch.counted();

            assertThat(reading.counts().values()).noneMatch(Count::exact);
            assertThat(reading.notes()).anyMatch(note -> note.startsWith("Several rows have the same key"));
        }
    }

    @Test
    void aLockOnTheDocumentsCostsOnlyTheTenants() {
        try (SteppedWatch watch = new SteppedWatch(database.withPipeline());
                Handle migration = database.open()) {
            assertThat(watch.counted().tenants()).isNotNull();
            migration.begin().execute("LOCK documents");

            Reading locked = watch.step(1).reading();
            watch.assertRight(locked);
            assertThat(locked.tenants()).isNull();
            assertThat(locked.notes()).anyMatch(note -> note.startsWith("Tenants could not be read"));

            migration.commit();
            assertThat(watch.poll().tenants()).isNotNull();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(enqueued_at) WHERE state = 'queued'",
                "(attempt, enqueued_at) WHERE state = 'queued' AND attempt < 9"
            })
    void newJobsAreFoundThroughAClaimIndexWhereverTheyAreWritten(String index) {
        database.withParseJobs(8_000, 0, Index.NONE)
                .execute("CREATE INDEX ON parse_jobs " + index + "; DELETE FROM parse_jobs WHERE ctid < '(20,0)'")
                .execute("VACUUM parse_jobs");
        try (SteppedWatch watch = new SteppedWatch(database, database.attachAsReader(), SMALL)) {
            watch.counted();
            watch.poll();

            database.execute(arrive(25));

            assertThat(watch.step(1).reading().counts().get(QUEUED))
                    .extracting("value", "exact")
                    .containsExactly(25L, true);
        }
    }

    @Test
    void writesFromBeforeTheWatchThatABusySessionReportsLateStartNoHunt() {
        CounterCheck check = new CounterCheck(0, false);
        check.take(new ServerProbe.Counters(0, 0, 0, 0, 0), 0);
        for (int second = 1; second <= 60; second++) {
            check.saw(new CounterCheck.Writes(100, 200, 0), 100, second);
            // It was 90 writes behind at first, and catches up by degrees.
            long reported = 100L * second + Math.min(90, 2 * second);
            check.take(new ServerProbe.Counters(reported, 2 * reported, 0, reported, 0), second);
            assertThat(check.unexplained()).isEqualTo(CounterCheck.Writes.NONE);
        }
    }

    @Test
    void aSecondPurgeOfWaitingJobsIsNoMoreWorkThanTheFirst() {
        database.withParseJobs(0, 2_000, Index.COMPOSITE);
        try (SteppedWatch watch = new SteppedWatch(database)) {
            watch.counted();
            Reading reading = null;
            for (int jobs : new int[] {5, 5, 5, 1_000, 5, 5, 300, 5}) {
                database.execute(
                        "DELETE FROM parse_jobs WHERE id IN (SELECT id FROM parse_jobs WHERE state = 'queued' ORDER BY enqueued_at LIMIT %d)"
                                .formatted(jobs));
                reading = watch.step(1).reading();
            }
            assertThat(reading.flow().moves().removed()).isBetween(1_300L, 1_305L);
        }
    }

    @Test
    void withNoIndexToNewRowsFinishedCountsAreExactOnlyOnceWorkersRest() {
        database.withParseJobs(8_000, 0, Index.PARTIAL)
                .execute("DELETE FROM parse_jobs WHERE ctid < '(20,0)'")
                .execute("VACUUM parse_jobs");
        try (SteppedWatch watch = new SteppedWatch(database, database.attachAsReader(), SMALL)) {
            watch.counted();
            database.execute(arrive(5));
            watch.step(1);

            database.execute(work(5, "done") + arrive(9) + work(9, "done"));

            assertThat(watch.step(1).reading().counts().get(JobState.DONE).exact())
                    .isFalse();
            assertThat(watch.untilRight().flow())
                    .extracting("arrived", "completed")
                    .containsExactly(14L, 14L);
        }
    }

    @Test
    void quickWorkersThatDeleteTheirJobsAreNoPurgeAndAnIndexOnTheReadyTimeLeadsToNewOnes() {
        String add =
                "INSERT INTO scheduled_tasks (task_name, task_instance, execution_time) SELECT 'mail', gen_random_uuid(), now() FROM generate_series(1, %d);";
        database.execute(TestDatabase.fixture("db-scheduler"))
                .execute("TRUNCATE scheduled_tasks;" + add.formatted(2_000));
        try (SteppedWatch watch = new SteppedWatch(database, database.attachAsReader(), SMALL);
                Handle worker = database.open()) {
            watch.counted();
            watch.poll();
            worker.execute(add.formatted(30) + """
    UPDATE scheduled_tasks SET picked = true WHERE ctid = ANY (ARRAY(SELECT ctid FROM scheduled_tasks ORDER BY execution_time LIMIT 200));
    DELETE FROM scheduled_tasks WHERE picked""");
            worker.createQuery("SELECT pg_stat_force_next_flush()::text")
                    .mapTo(String.class)
                    .one();
            worker.createQuery("SELECT 1").mapTo(Integer.class).one();

            Reading reading = watch.step(1).reading();

            assertThat(reading.flow().moves())
                    .extracting("arrived", "succeeded", "removed")
                    .containsExactly(30L, 200L, 0L);
            assertThat(reading.counts().get(QUEUED))
                    .extracting("value", "exact")
                    .containsExactly(1_830L, true);
        }
    }
}
