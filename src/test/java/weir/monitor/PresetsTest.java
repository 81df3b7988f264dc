package weir.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.Locale;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.mapping.NamedQueues;
import weir.mapping.QueueConnection;
import weir.model.Flow;
import weir.model.JobState;
import weir.model.Reading;
import weir.testing.Presets;
import weir.testing.TestDatabase;

class PresetsTest {
    private static final String WORKER_JOB = "'io.kestra.core.runners.WorkerJob'";
    private static final String LATER_KESTRA =
            "ALTER TABLE queues ALTER updated DROP NOT NULL, ALTER updated DROP DEFAULT";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pg-boss         | scheduled 3 queued 5 running 2 done 4 failed 2 cancelled 1 | 1 | emails
            graphile-worker | scheduled 3 queued 5 running 2 failed 2                    | 1 | emails
            db-scheduler    | scheduled 3 queued 5 running 2                             | 1 | emails
            river           | scheduled 3 queued 5 running 2 done 4 failed 2 cancelled 1 | 1 | emails
            oban            | scheduled 3 queued 5 running 2 done 4 failed 2 cancelled 1 | 1 | emails
            delayed-job     | scheduled 3 queued 5 running 2 failed 2                    | 1 | emails
            symfony-messenger | scheduled 3 queued 5 running 2 failed 2                  | 1 | emails
            procrastinate   | scheduled 3 queued 5 running 2 done 4 failed 2 cancelled 1 | 1 | emails
            que             | scheduled 3 queued 5 running 0 done 4 failed 2 cancelled 0 | 0 | emails
            django-tasks    | scheduled 3 queued 5 running 2 done 4 failed 2             | 0 | emails
            kestra          | queued 5 done 11 other 6                                   | 0 | WorkerJob/worker/gpu
            kestra-2        | queued 5 other 6                                           | 0 | worker_job_event/gpu
            """)
    void findsAndCountsEachLibrarysQueue(String preset, String counts, int stuck, String longest) {
        try (TestDatabase database = Presets.load(preset)) {
            QueueConnection connection = Presets.attach(Presets.reader(database), null);
            try (SteppedWatch watch = new SteppedWatch(database, connection)) {
                Reading reading = watch.counted();

                assertThat(connection.queue().mapping().name()).isEqualTo(preset);
                assertThat(counts(reading)).isEqualTo(counts);
                assertThat(reading.backlog().expiredLeases()).isEqualTo(stuck);
                assertThat(reading.backlog().waits().oldest()).isBetween(600.0, 700.0);
                assertThat(reading.notes()).noneMatch(note -> note.contains("version"));
                NamedQueues.Entry first = connection.namedQueues().entries().getFirst();
                assertThat(first.name()).isEqualTo(longest);
                assertThat(first.oldestWait().toSeconds()).isBetween(600L, 700L);
            }
            try (SteppedWatch watch = watch(database, " " + longest.toUpperCase(Locale.ROOT))) {
                assertThat(watch.counted().countOrZero(JobState.QUEUED)).isEqualTo(3);
            }
        }
    }

    @Test
    void aJobThatDisappearsHasFinishedAndTheCountersTellOfThoseNeverSeen() {
        try (TestDatabase database = Presets.load("graphile-worker");
                SteppedWatch watch = watch(database, null)) {
            Flow before = settled(watch, database, "graphile_worker._private_jobs", 12);
            database.execute("DELETE FROM graphile_worker._private_jobs WHERE id <= 2;"
                    + "UPDATE graphile_worker._private_jobs SET attempts = 25 WHERE id = 3;"
                    + "INSERT INTO graphile_worker._private_jobs (task_id) SELECT 2 FROM generate_series(1, 4)");
            assertThat(moved(before, watch.poll().flow())).isEqualTo("4 in, 3 out, 1 failed");

            database.execute("INSERT INTO graphile_worker._private_jobs (task_id) SELECT 3 FROM generate_series(1, 50);"
                    + "DELETE FROM graphile_worker._private_jobs WHERE task_id = 3");
            Reading reading =
                    watch.until(now -> assertThat(now.flow().completed()).isGreaterThan(before.completed() + 3));
            assertThat(moved(before, reading.flow())).isEqualTo("54 in, 53 out, 1 failed");
            assertThat(reading.flow().totalsExact()).isFalse();
        }
    }

    @Test
    void anotherQueuesTrafficIsNotThisOnes() {
        try (TestDatabase database = Presets.load("kestra-2");
                SteppedWatch watch = watch(database, "execution")) {
            watch.counted();
            database.execute("INSERT INTO queues (type) SELECT 'log_entry' FROM generate_series(1, 50);"
                    + "DELETE FROM queues WHERE type IN ('log_entry', 'execution')");
            watch.poll();

            Reading reading = watch.poll();
            assertThat(moved(Flow.NONE_YET, reading.flow())).isEqualTo("0 in, 2 out, 0 failed");
            assertThat(reading.notes()).anyMatch(note -> note.contains("true rates may be higher"));
        }
    }

    @Test
    void aRecurringTasksRunSucceedsAndAFailedRunIsNotFinished() {
        try (TestDatabase database = Presets.load("db-scheduler");
                SteppedWatch watch = watch(database, "emails")) {
            database.execute("UPDATE scheduled_tasks SET execution_time = '2020-01-01'");
            watch.counted();
            database.execute(
                    "UPDATE scheduled_tasks SET execution_time = '2100-01-01' WHERE task_instance LIKE 'due%'");
            assertThat(moved(Flow.NONE_YET, watch.poll().flow())).isEqualTo("0 in, 3 out, 0 failed");

            database.execute("UPDATE scheduled_tasks SET execution_time = '2100-01-01', picked = false,"
                    + " consecutive_failures = 1 WHERE task_instance = 'live/1'");
            assertThat(moved(Flow.NONE_YET, watch.poll().flow())).isEqualTo("0 in, 3 out, 0 failed");
        }
    }

    @ParameterizedTest
    @CsvSource({"SELECT 1, false", "'" + LATER_KESTRA + "', true"})
    void followsAKestraConsumerAsItPolls(String migration, boolean undated) {
        try (TestDatabase database = Presets.load("kestra").execute(migration)) {
            database.execute("INSERT INTO queues (type, consumer_group) SELECT " + WORKER_JOB
                    + ", 'gpu' FROM generate_series(1, 7)");
            try (SteppedWatch watch = watch(database, "WorkerJob/worker/gpu")) {
                assertThat(watch.counted().backlog().waitsAreLowerBounds()).isEqualTo(undated);
                for (int round = 1; round <= 4; round++) {
                    database.execute(
                            "INSERT INTO queues (type, consumer_group) VALUES (" + WORKER_JOB + ", 'gpu'), ("
                                    + WORKER_JOB + ", 'gpu'), (" + WORKER_JOB + ", NULL);"
                                    + "UPDATE queues SET consumer_worker = true WHERE \"offset\" IN (SELECT \"offset\" FROM queues"
                                    + " WHERE consumer_group = 'gpu' AND NOT consumer_worker ORDER BY 1 LIMIT 4 FOR UPDATE SKIP LOCKED)");
                    Reading reading = watch.poll();

                    assertThat(reading.backlog().size().value()).isEqualTo(10 - 2 * round);
                    assertThat(reading.backlog().waits().oldest()).isLessThan(300);
                    assertThat(moved(Flow.NONE_YET, reading.flow()))
                            .isEqualTo(2 * round + " in, " + 4 * round + " out, 0 failed");
                }
            }
        }
    }

    @Test
    void aFlagCountsOnceItsConsumerIsSeenToSetIt() {
        try (TestDatabase database = Presets.load("kestra");
                SteppedWatch watch = watch(database, null)) {
            watch.counted();
            database.execute("UPDATE queues SET consumer_indexer = true WHERE \"offset\" = 12");

            assertThat(counts(watch.poll())).isEqualTo("queued 9 done 12 other 1");
        }
    }

    /** A table too large to sweep each second, where 30 jobs of one queue and 20 of another come and go unseen. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            river | river_job | finalized_at | now()
            oban  | oban_jobs | completed_at | timezone('UTC', now())
            """)
    void aLargeTablesQuickJobsAreFoundThroughAnIndex(String preset, String table, String finish, String now) {
        String insert = "INSERT INTO " + table + " (queue, state, args, " + finish + ") SELECT ";
        try (TestDatabase database = Presets.load(preset)) {
            database.execute("ALTER TABLE " + table + " SET (fillfactor = 10);" + insert
                    + "'old', 'completed', to_jsonb(repeat('x', 800)), '2020-01-01' FROM generate_series(1, 4100);"
                    + "ANALYZE " + table);
            try (SteppedWatch watch = watch(database, "emails")) {
                watch.counted();
                watch.poll();
                database.execute(insert + "CASE WHEN n <= 30 THEN 'emails' ELSE 'other' END, 'completed', '{}', " + now
                        + " FROM generate_series(1, 50) n");

                Reading reading =
                        watch.until(seen -> assertThat(seen.flow().completed()).isPositive());
                assertThat(moved(Flow.NONE_YET, reading.flow())).isEqualTo("30 in, 30 out, 0 failed");
                assertThat(reading.flow().totalsExact()).isTrue();
            }
        }
    }

    @Test
    void aFailedAttemptThatIsInsertedAgainIsNoArrival() {
        try (TestDatabase database = Presets.load("pg-boss")) {
            database.execute("DROP INDEX pgboss.job_common_name_completed_on_idx;"
                    + "ALTER TABLE pgboss.job_common SET (fillfactor = 10);"
                    + "INSERT INTO pgboss.job (name, state, data, created_on)"
                    + " SELECT 'old', 'completed', to_jsonb(repeat('x', 800)), now() - interval '1 hour'"
                    + " FROM generate_series(1, 4100)");
            try (SteppedWatch watch = watch(database, null)) {
                watch.counted();
                Flow before = settled(watch, database, "pgboss.job_common", 4_117);
                database.execute(
                        "WITH failing AS (DELETE FROM pgboss.job WHERE state = 'retry' RETURNING *)"
                                + " INSERT INTO pgboss.job SELECT * FROM failing;"
                                + "INSERT INTO pgboss.job (name, state) SELECT 'quick', 'completed' FROM generate_series(1, 9)");

                Reading reading =
                        watch.until(now -> assertThat(now.flow().completed()).isGreaterThan(before.completed()));
                assertThat(moved(before, reading.flow())).isEqualTo("9 in, 9 out, 0 failed");
            }
        }
    }

    @Test
    void listsEveryNamedQueueWithItsBacklog() {
        try (TestDatabase database = Presets.load("kestra");
                QueueConnection connection = Presets.attach(database.owner(), "Trigger")) {
            assertThat(connection.namedQueues().entries())
                    .extracting(NamedQueues.Entry::name, NamedQueues.Entry::queued)
                    .containsExactly(
                            tuple("WorkerJob/worker/gpu", 3L),
                            tuple("Execution/scheduler", 1L),
                            tuple("WorkerJob/worker", 1L),
                            tuple("Execution/executor", 0L),
                            tuple("LogEntry", 0L),
                            tuple("Trigger", 0L));
        }
    }

    /** The flow once the server's counters have caught up with the fixture. */
    private static Flow settled(SteppedWatch watch, TestDatabase database, String table, long rows) {
        watch.until(_ -> assertThat(database.count("SELECT pg_stat_get_tuples_inserted('" + table + "'::regclass)"))
                .isEqualTo(rows));
        watch.poll();
        return watch.poll().flow();
    }

    private static SteppedWatch watch(TestDatabase database, String namedQueue) {
        return new SteppedWatch(database, Presets.attach(database.owner(), namedQueue));
    }

    private static String moved(Flow before, Flow after) {
        return (after.arrived() - before.arrived()) + " in, " + (after.completed() - before.completed()) + " out, "
                + (after.failed() - before.failed()) + " failed";
    }

    private static String counts(Reading reading) {
        return reading.states().stream()
                .map(state -> state.word() + " " + reading.counts().get(state).value())
                .collect(Collectors.joining(" "));
    }
}
