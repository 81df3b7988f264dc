package weir.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.monitor.SteppedScene.story;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.mapping.QueueConnection;
import weir.model.Count;
import weir.model.Flow;
import weir.model.JobState;
import weir.model.Snapshot;
import weir.model.Verdict;
import weir.testing.Presets;
import weir.testing.TestDatabase;

/** Findings that rest on how a library keeps its jobs. */
class LibraryFindingsTest {
    private static final String RIVER_QUEUE = "CREATE TABLE river_queue (name text PRIMARY KEY, paused_at timestamptz)";
    private static final String KESTRA_LOG = "'io.kestra.core.models.executions.LogEntry'";

    private static String sentence(SteppedScene scene) {
        return scene.now().findings().getFirst().sentence();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "river | river_job | " + RIVER_QUEUE
                        + " | INSERT INTO river_queue VALUES ('emails', now()), ('other', NULL)"
                        + " | UPDATE river_queue SET paused_at = NULL",
                "oban | oban_jobs | CREATE TABLE oban_producers (queue text, meta jsonb)"
                        + " | INSERT INTO oban_producers VALUES ('emails', '{\"paused\": true}')"
                        + " | INSERT INTO oban_producers VALUES ('emails', '{}')"
            })
    void aPausedQueueIsNoStall(String preset, String table, String create, String pause, String resume) {
        try (SteppedScene scene = new SteppedScene(Presets.load(preset)
                .execute(create + "; DELETE FROM " + table + " WHERE state <> 'available' OR queue <> 'emails'"))) {
            scene.run("INSERT INTO " + table
                    + " (queue, state) SELECT 'emails', 'available' FROM generate_series(1, 600)");
            scene.pass(4);
            scene.run(pause);
            scene.pass(8);
            assertThat(story(scene.pass(14))).containsExactly(List.of("paused queue emails"));
            assertThat(scene.now().verdict()).isEqualTo(Verdict.PAUSED);
            assertThat(scene.now().reading().countOrZero(JobState.SCHEDULED)).isEqualTo(603);

            scene.run(resume);
            scene.pass(14);
            assertThat(story(List.of(scene.now()))).containsExactly(List.of("stalled queue emails"));
        }
    }

    @Test
    void aRoleThatMayNotSeeThePausesStillWatches() {
        try (TestDatabase database = Presets.load("river").execute(RIVER_QUEUE);
                QueueConnection connection =
                        Presets.attach(database.role("SELECT ON river_job, river_migration"), null);
                SteppedWatch watch = new SteppedWatch(database, connection)) {
            assertThat(watch.counted().countOrZero(JobState.QUEUED)).isEqualTo(5);
        }
    }

    @Test
    void aSerialQueueThatAKilledWorkerHoldsIsBlocked() {
        try (SteppedScene scene =
                new SteppedScene(Presets.load("graphile-worker").execute("""
            SET search_path = graphile_worker;
            CREATE TABLE _private_job_queues (id int PRIMARY KEY, queue_name text, locked_at timestamptz, locked_by text);
            ALTER TABLE _private_jobs ADD job_queue_id int;
            TRUNCATE _private_jobs;
            INSERT INTO _private_job_queues VALUES (1, 'invoices', now(), 'pool-7');
            INSERT INTO _private_jobs (task_id, job_queue_id, locked_at, locked_by)
            VALUES (1, 1, now(), 'pool-7'), (1, 1, NULL, NULL), (1, 1, NULL, NULL)"""))) {
            assertThat(story(scene.pass(30))).containsExactly(List.of(), List.of("blocked queue emails"));
            assertThat(sentence(scene))
                    .contains("2 jobs wait behind the job that pool-7 holds in the serial queue invoices");
        }
    }

    @Test
    void aFailedJobThatHeadsAStrictKeyBlocksIt() {
        try (SteppedScene scene = new SteppedScene(Presets.load("pg-boss").execute("""
            TRUNCATE pgboss.job;
            ALTER TABLE pgboss.job ALTER policy SET DEFAULT 'key_strict_fifo';
            UPDATE pgboss.queue SET policy = 'key_strict_fifo';
            INSERT INTO pgboss.job (name, singleton_key, state)
            VALUES ('emails', 'acme', 'failed'), ('emails', 'acme', 'created'), ('emails', 'acme', 'created')"""))) {
            assertThat(story(scene.pass(20))).containsExactly(List.of("blocked queue emails"));
            assertThat(sentence(scene)).containsPattern("2 jobs wait behind the failed job \\S{36} of the key acme");

            scene.run("DELETE FROM pgboss.job WHERE state = 'failed'");
            scene.pass(8);
            assertThat(scene.now().findings()).isEmpty();
            assertThat(scene.now().reading().countOrZero(JobState.QUEUED)).isEqualTo(2);
        }
    }

    @Test
    void aFlatBacklogOfPgBossIsSteadyAndLive() {
        String add =
                "INSERT INTO pgboss.job (name, created_on, start_after) SELECT 'emails', now(), now() FROM generate_series(1, %d)";
        try (SteppedScene scene =
                new SteppedScene(Presets.load("pg-boss").execute("TRUNCATE pgboss.job;" + add.formatted(2_000)))) {
            List<Snapshot> seen = scene.pass(40, add.formatted(16), """
                UPDATE pgboss.job SET state = 'completed', started_on = now(), completed_on = now()
                WHERE id IN (SELECT id FROM pgboss.job WHERE state = 'created' ORDER BY created_on LIMIT 16)""");
            assertThat(seen.subList(1, seen.size())).allSatisfy(snapshot -> {
                assertThat(snapshot.verdict()).isEqualTo(Verdict.KEEPING_UP);
                assertThat(snapshot.reading().backlog().size()).isEqualTo(new Count(2_000, true, snapshot.at()));
            });
        }
    }

    @Test
    void messagesThatKestraDeletesAtOnceMakeItsRatesALowerBound() {
        String jobs = "type = 'io.kestra.core.runners.WorkerJob'";
        String add =
                "INSERT INTO queues (type, updated) SELECT 'io.kestra.core.runners.WorkerJob', now() FROM generate_series(1, 5)";
        try (SteppedScene scene =
                new SteppedScene(Presets.load("kestra").execute("DELETE FROM queues WHERE " + jobs))) {
            // Half of the messages come and go between two polls.
            scene.pass(
                    20,
                    add,
                    "UPDATE queues SET consumer_worker = true WHERE " + jobs,
                    "DELETE FROM queues WHERE " + jobs,
                    add);
            Flow flow = scene.now().reading().flow();
            assertThat(flow.completed()).isBetween(45L, 95L);
            assertThat(flow.rates().exact()).isFalse();
            assertThat(flow.totalsExact()).isFalse();
            assertThat(scene.now().reading().notes()).anyMatch(note -> note.contains("the true rates may be higher"));
        }
    }

    @Test
    void aDeadIndexerStaysStalledWhenItsLastConsumedRowIsCleaned() {
        try (SteppedScene scene = new SteppedScene(Presets.load("kestra")
                .execute("DELETE FROM queues WHERE type <> " + KESTRA_LOG
                        + "; INSERT INTO queues (type, consumer_indexer) VALUES (" + KESTRA_LOG + ", true)"))) {
            scene.pass(14);
            scene.run("DELETE FROM queues WHERE consumer_indexer");
            assertThat(story(scene.pass(70))).containsExactly(List.of("stalled queue LogEntry/indexer"));
        }
    }
}
