package weir.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static weir.action.rules.ActionType.HOLD;
import static weir.action.rules.ActionType.PROMOTE;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.action.Operator;
import weir.action.preview.Preview;
import weir.action.rules.ActionRequest;
import weir.action.rules.ActionTarget;
import weir.action.write.ActionResult;
import weir.scan.Progress;
import weir.testing.Slow;
import weir.testing.TestDatabase;

/** Run next, Hold, Pause and Resume against the real workers of pg-boss and Graphile Worker. */
@Slow
class NodePlacementTest {
    private final TestDatabase database =
            TestDatabase.empty().execute("CREATE TABLE runs (name text, at timestamptz DEFAULT clock_timestamp())");

    @TempDir
    Path home;

    @AfterEach
    void close() {
        database.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"pg-boss-10", "pg-boss-12", "graphile-worker-0.18"})
    void hurriedJobsRunFirstAndAHeldOneAfterItsHold(String library) throws IOException {
        try (NodeScript node = new NodeScript("in-line.mjs", library, database);
                Scene scene = scene(library)) {
            Operator weir = scene.weir();
            if (library.startsWith("pg-boss")) {
                // The maintenance, which runs before the worker, would delete a job that kept this time.
                database.execute("UPDATE pgboss.job SET keep_until = now() WHERE data ->> 'name' = 'held'");
            }
            ActionResult hurry =
                    weir.act(PROMOTE, new ActionTarget.Jobs(List.of(scene.key("hurried"), scene.key("reminder"))));
            Preview hold = weir.actions.preview(
                    new ActionRequest(HOLD, scene.job("held"), Duration.ofSeconds(4)), ZoneOffset.UTC, Progress.NONE);
            weir.apply(hold);

            node.cue();

            scene.assertRanOnce("hurried", "reminder", "first", "second", "held");
            assertThat(runs("ORDER BY at LIMIT 2").split(", ")).containsOnly("hurried", "reminder");
            assertThat(runs("WHERE at >= '" + hold.title().replaceFirst(".*until ", "") + "'"))
                    .contains("held");
            assertThat(weir.actions
                            .follow(hurry.entry().id())
                            .read(Progress.NONE)
                            .describe())
                    .isEqualTo("Workers have picked up 2 of 2 jobs: 2 succeeded.");
        }
    }

    @Test
    void aPausedPgBossQueueRunsNothingAndAJobHeldMeanwhileStaysHeld() throws IOException {
        try (NodeScript node = new NodeScript("in-line.mjs", "pg-boss-12", database);
                Scene scene = scene("pg-boss-12")) {
            Operator weir = scene.weir();
            ActionResult pause = weir.apply(weir.actions.previewSwitch("mail", true));
            ActionResult hold = weir.act(HOLD, scene.job("held"));
            assertThat(weir.preview(PROMOTE, scene.job("second")).skips()).containsOnlyKeys("held back");

            node.cue();
            await().atMost(Duration.ofSeconds(90))
                    .until(() -> database.count("SELECT count(*) FROM pg_stat_activity"
                                    + " WHERE datname = current_database() AND query ~ 'SKIP LOCKED' AND query ~ 'pq[.]paused_on'"
                                    + " AND state = 'idle' AND pid <> pg_backend_pid()")
                            > 0);
            assertThat(runs("")).isEmpty();

            weir.undo(pause);
            scene.assertRanOnce("first", "second", "hurried");
            weir.undo(hold);
            scene.assertRanOnce("first", "second", "hurried", "held");
        }
    }

    private Scene scene(String library) {
        return library.startsWith("pg-boss")
                ? Scene.of(home, database, Truth.PG_BOSS, "data ->> 'name'")
                : Scene.of(home, database, Truth.GRAPHILE, "payload ->> 'name'");
    }

    private String runs(String rest) {
        return Operator.text(database, "SELECT name FROM runs " + rest);
    }
}
