package weir.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static weir.action.rules.ActionType.CANCEL;
import static weir.action.rules.ActionType.REQUEUE;
import static weir.action.rules.ActionType.RETRY;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.action.Operator;
import weir.action.rules.ActionTarget;
import weir.action.write.ActionResult;
import weir.jobs.JobFilter;
import weir.jobs.JobRow;
import weir.jobs.list.JobReader;
import weir.model.JobState;
import weir.scan.Progress;
import weir.testing.Slow;
import weir.testing.TestDatabase;

/** What becomes of a cancelled or finished job that is revived, in the real pg-boss and Graphile Worker. */
@Slow
class NodeRevivalTest {
    private final TestDatabase database = Scene.withRuns();

    @TempDir
    Path home;

    @AfterEach
    void close() {
        database.close();
    }

    private static List<String> errors(Scene scene, String text) {
        List<JobRow> jobs = new ArrayList<>();
        new JobReader(scene.weir().connection).walk(JobFilter.ALL.withErrorText(text), Progress.NONE, jobs::addAll);
        return jobs.stream().map(JobRow::error).toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"pg-boss-10", "pg-boss-11", "pg-boss-12"})
    void pgBoss(String library) throws IOException {
        try (NodeScript _ = new NodeScript("pg-boss-revival.mjs", library, database, "pgboss");
                Scene scene = Scene.of(home, database, Truth.PG_BOSS, "data ->> 'name'")) {
            Operator weir = scene.weir();
            assertThat(errors(scene, "RangeError")).containsExactly("RangeError: Too far");

            String running = " WHERE data ->> 'name' = 'running'";
            age(library, "1 minute", running);
            assertThat(weir.preview(REQUEUE, scene.job("running")).skips()).containsOnlyKeys("may still run");
            age(library, "15 minutes", running);
            assertThat(weir.preview(REQUEUE, scene.job("running")).changing()).isOne();
            assertThat(weir.preview(REQUEUE, scene.job("backing off")).changing())
                    .isOne();

            if (!library.equals("pg-boss-12")) {
                // No worker runs here to take the job.
                ActionResult requeue = weir.act(REQUEUE, scene.job("completed"));
                assertThat(errors(scene, "Sent")).isEmpty();
                weir.undo(requeue);
                assertThat(Operator.text(
                                database, "SELECT output ->> 'message' FROM pgboss.job WHERE state = 'completed'"))
                        .isEqualTo("Sent");
            }
        }
    }

    private void age(String library, String by, String where) {
        String earlier = " - interval '" + by + "'";
        database.execute("UPDATE pgboss.job SET start_after = start_after" + earlier + ", started_on = started_on"
                + earlier + (library.equals("pg-boss-12") ? ", heartbeat_on = heartbeat_on" + earlier : "") + where);
    }

    @ParameterizedTest
    @ValueSource(strings = {"pgboss", "MySchema", "\"My Schema\"", "\"quoted\""})
    void aRetryWakesPgBossHoweverItsSchemaIsSpelt(String schema) throws IOException {
        try (NodeScript _ = new NodeScript("pg-boss-revival.mjs", "pg-boss-12", database, schema);
                Operator weir = new Operator(home, database.owner())) {
            String done = "SELECT count(*) FROM " + schema + ".job WHERE state = 'completed'";
            await().atMost(Duration.ofSeconds(30)).until(() -> database.count(done) == 2);

            weir.act(RETRY, Operator.all(JobState.FAILED));

            await().atMost(Duration.ofSeconds(30)).until(() -> database.count(done) == 3);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"graphile-worker-0.16", "graphile-worker-0.18"})
    void graphileFreesACancelledJobsKeyAndKeepsItsTries(String library) throws IOException {
        try (NodeScript _ = new NodeScript("graphile-worker.mjs", library, database);
                Scene scene = Scene.of(home, database, Truth.GRAPHILE, "payload ->> 'name'")) {
            Operator weir = scene.weir();
            add("old");
            database.execute("UPDATE graphile_worker._private_jobs SET attempts = 3 WHERE key = 'a key'");
            ActionTarget old = scene.job("old");
            String before = Truth.GRAPHILE.contents(database);
            weir.undo(weir.act(CANCEL, old));
            assertThat(Truth.GRAPHILE.contents(database)).isEqualTo(before);

            ActionResult cancel = weir.act(CANCEL, old);
            add("new");
            assertThat(holder()).isEqualTo("new 0/25");
            assertThat(weir.preview(REQUEUE, old).skips()).containsOnlyKeys("twin");
            assertThat(weir.undo(cancel).outcome().changed()).isZero();

            database.execute("SELECT graphile_worker.remove_job('a key')");
            ActionResult requeue = weir.act(REQUEUE, old);
            assertThat(holder()).isEqualTo("old 3/25");
            assertThat(errors(scene, "Cancelled")).isEmpty();

            weir.undo(requeue);
            assertThat(weir.preview(RETRY, old).skips()).containsOnlyKeys("already cancelled");
            weir.act(REQUEUE, old);
            assertThat(holder()).isEqualTo("old 3/25");
        }
    }

    private void add(String name) {
        database.execute("SELECT graphile_worker.add_job('mail', json_build_object('name', '" + name
                + "'), job_key => 'a key', job_key_mode => 'unsafe_dedupe')");
    }

    private String holder() {
        return Operator.text(
                database,
                "SELECT payload ->> 'name' || ' ' || attempts || '/' || max_attempts"
                        + " FROM graphile_worker._private_jobs WHERE key = 'a key'");
    }
}
