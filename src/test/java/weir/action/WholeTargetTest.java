package weir.action;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import weir.testing.Cli;
import weir.testing.TestDatabase;

/** Previews and records name all of a target, and an undo keeps to it. */
class WholeTargetTest {
    @TempDir
    Path home;

    @Test
    void theNamedQueueAndItsPlaceAreShownAndRecordedAndAnUndoKeepsToThem() {
        try (TestDatabase database = TestDatabase.empty().withTasks(1200, 30, 0)) {
            String url = TestDatabase.url(database.owner());
            String place = "public.tasks in " + database.owner().address() + "/"
                    + database.owner().database();
            database.execute(Cli.run(home, "audit", url, "--install-script").out());

            Cli retry = Cli.run(home, "retry", url, "--queue=ocr", "--state=failed", "--reason=a test", "--yes");

            assertThat(retry.out()).contains("in the queue \"ocr\"", "On " + place);
            assertThat(Operator.text(database, "SELECT target FROM weir_audit"))
                    .endsWith("in the queue \"ocr\", on " + place);
            assertThat(Cli.run(home, "audit", url).out()).contains("in the queue \"ocr\"", "On " + place);
            JsonNode mine = Cli.run(home, "audit", url, "--json").json().get(0);
            JsonNode theirs = Cli.run(home.resolve("colleague"), "audit", url, "--json")
                    .json()
                    .get(0);
            for (JsonNode entry : List.of(mine, theirs)) {
                assertThat(Stream.of("server", "database", "table", "queue", "target")
                                .map(key -> entry.get(key).asString()))
                        .containsExactly(
                                database.owner().address(),
                                database.owner().database(),
                                "public.tasks",
                                "ocr",
                                mine.get("target").asString());
            }

            String id = mine.get("action_id").asString();
            Cli elsewhere = Cli.run(home, "undo", url, id, "--queue=extract", "--reason=a test", "--yes");
            assertThat(elsewhere.exitCode()).isEqualTo(2);
            assertThat(elsewhere.err()).contains("was taken in the queue \"ocr\", not in \"extract\"");
            JsonNode undo = Cli.run(home, "undo", url, id, "--reason=a test", "--yes", "--json")
                    .json();
            assertThat(undo.get("changed").asInt()).isEqualTo(2);
            assertThat(undo.get("queue").asString()).isEqualTo("ocr");
        }
    }

    @Test
    void anActionOnAllQueuesIsNotUndoneFromOneOfThem() {
        try (TestDatabase database = TestDatabase.empty().withTasks(1200, 30, 0)) {
            String url = TestDatabase.url(database.owner());
            String id = Cli.run(home, "retry", url, "--state=failed", "--reason=a test", "--yes", "--json")
                    .json()
                    .get("action_id")
                    .asString();

            Cli undo = Cli.run(home, "undo", url, id, "--queue=ocr", "--reason=a test", "--yes");

            assertThat(undo.exitCode()).isEqualTo(2);
            assertThat(undo.err()).contains("was taken on the whole table");
            assertThat(Cli.run(home, "undo", url, id, "--reason=a test", "--yes")
                            .out())
                    .contains("6 jobs changed");
        }
    }
}
