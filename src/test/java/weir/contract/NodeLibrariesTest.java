package weir.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.action.rules.ActionType.CANCEL;
import static weir.action.rules.ActionType.REQUEUE;
import static weir.action.rules.ActionType.RETRY;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.action.Operator;
import weir.action.preview.Preview;
import weir.testing.Presets;
import weir.testing.Slow;
import weir.testing.TestDatabase;

/** Against the real pg-boss and Graphile Worker, which {@code npm ci} installs in src/test/node. */
@Slow
class NodeLibrariesTest {
    private final TestDatabase database = Scene.withRuns();

    @TempDir
    Path home;

    private NodeScript node;

    @AfterEach
    void close() {
        if (node != null) {
            node.close();
        }
        database.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"pg-boss-10", "pg-boss-11", "pg-boss-12"})
    void pgBoss(String library) throws IOException {
        node = new NodeScript("pg-boss.mjs", library, database);
        // So old that the maintenance, which runs before the worker, would take a job that kept these times.
        database.execute("UPDATE pgboss.job SET completed_on = now() - interval '20 days',"
                + " start_after = now() - interval '20 days', keep_until = now() - interval '6 days'"
                + " WHERE data ->> 'name' = 'retried'");
        try (Scene scene = Scene.of(home, database, Truth.PG_BOSS, "name <> 'dead' AND data ->> 'name'")) {
            Operator weir = scene.weir();
            scene.act();
            scene.contract().sparesRunningJobs(scene.key("held"));
            assertThat(weir.preview(REQUEUE, scene.job("twin")).skips()).containsOnlyKeys("twin");
            List<String> policies = library.equals("pg-boss-10")
                    ? List.of("short", "throttled")
                    : List.of("short", "throttled", "exclusive");
            for (String policy : policies) {
                assertThat(weir.preview(REQUEUE, scene.job(policy + " twin")).skips())
                        .containsOnlyKeys("twin");
            }

            // A failed attempt deletes the row and inserts it again, with the same key.
            Preview beforeReinsert = weir.preview(RETRY, scene.job("left"));
            database.execute(
                    "WITH gone AS (DELETE FROM pgboss.job WHERE data ->> 'name' = 'left' RETURNING *) INSERT INTO pgboss.job SELECT * FROM gone");
            assertThat(weir.apply(beforeReinsert).outcome().skips()).containsOnlyKeys("moved");

            assertThat(weir.preview(RETRY, scene.job("lettered")).skips()).containsOnlyKeys("dead-lettered");
            assertThat(weir.preview(REQUEUE, scene.job("lettered")).notes()).anyMatch(note -> note.contains("twice"));

            database.execute("UPDATE pgboss.job SET started_on = now() - interval '1 hour' WHERE state = 'active'");
            assertThat(weir.undo(weir.act(CANCEL, scene.job("held"))).outcome().changed())
                    .isOne();
            assertThat(Truth.PG_BOSS.states(database)).containsEntry(scene.key("held"), "queued");

            if (library.equals("pg-boss-12")) {
                database.execute("UPDATE pgboss.queue SET paused_on = now()");
                assertThat(weir.preview(RETRY, scene.job("left")).notes()).anyMatch(note -> note.contains("paused"));
                database.execute("UPDATE pgboss.queue SET paused_on = NULL");
            }
            Preview beforeMigration = weir.preview(RETRY, scene.job("left"));
            database.execute("UPDATE pgboss.version SET version = version + 100");
            assertThatThrownBy(() -> weir.apply(beforeMigration)).hasMessageContaining("so it only reads");
            database.execute("UPDATE pgboss.version SET version = version - 100");

            node.cue();
            scene.assertRanOnce(Stream.concat(
                            Stream.of("retried", "restored", "held", "second twin", "lettered"), policies.stream())
                    .toArray(String[]::new));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"graphile-worker-0.16", "graphile-worker-0.18"})
    void graphileWorker(String library) throws IOException {
        node = new NodeScript("graphile-worker.mjs", library, database);
        try (Scene scene = Scene.of(home, database, Truth.GRAPHILE, "payload ->> 'name'");
                Operator outsider = new Operator(home, Presets.reader(database))) {
            new Contract(database, outsider, Truth.GRAPHILE).refuses("owner");
            scene.act();
            assertThat(scene.weir().preview(RETRY, scene.job("cancelled")).skips())
                    .containsOnlyKeys("already cancelled");
            assertThat(scene.weir().preview(RETRY, scene.job("replaced")).skips())
                    .containsOnlyKeys("maybe replaced");
            assertThat(scene.weir().preview(REQUEUE, scene.job("replaced")).notes())
                    .anyMatch(note -> note.contains("outdated"));

            node.cue();
            scene.assertRanOnce("retried", "restored", "replacement");

            // The worker polls once an hour, so only the NOTIFY can wake it.
            scene.weir().act(REQUEUE, scene.job("cancelled"));
            scene.assertRanOnce("retried", "restored", "replacement", "cancelled");
        }
    }
}
