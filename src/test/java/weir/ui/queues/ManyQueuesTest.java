package weir.ui.queues;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import weir.db.saved.Profile;
import weir.testing.Cli;
import weir.testing.TasksMapping;
import weir.testing.TestDatabase;
import weir.testing.TestWindow;
import weir.testing.WindowTest;

/** More queues than a list holds. */
@WindowTest
class ManyQueuesTest {
    /** 2,501 queues: q-1 to q-2000 with 3 jobs each, and q-2001 to q-2500 and Q with 2. Four jobs name no queue. */
    @AutoClose
    private final TestDatabase database =
            TestDatabase.empty().withTasks(0, 0, 0).execute("""
            ALTER TABLE tasks ALTER queue DROP NOT NULL, ALTER kind SET DEFAULT 'k', ALTER tenant SET DEFAULT 't';
            INSERT INTO tasks (queue) SELECT 'q-' || n FROM generate_series(1, 2500) n, generate_series(1, 2 + (n <= 2000)::int);
            INSERT INTO tasks (queue) VALUES ('Q'), ('Q'), (NULL), (NULL), (NULL), (NULL)""");

    @TempDir
    Path home;

    private Cli run(String command, String... options) {
        List<String> words = new ArrayList<>(List.of(
                command,
                TestDatabase.url(database.owner()),
                "--mapping",
                profile().mapping()));
        words.addAll(List.of(options));
        return Cli.run(home, words.toArray(String[]::new));
    }

    private Profile profile() {
        return TasksMapping.where(database, home, "");
    }

    @Test
    void theRestAreOneRowAndEachCanStillBeChosen() {
        Cli text = run("queues");
        assertThat(text.out().lines())
                .hasSize(2001)
                .last()
                .asString()
                .matches("501 other queues, and jobs with none +1,006 queued, .*");
        assertThat(text.err()).isEmpty();

        JsonNode json = run("queues", "--json").json();
        assertThat(json.valueStream()
                        .mapToLong(row -> row.get("queued").asLong())
                        .sum())
                .isEqualTo(7006);
        assertThat(json.get(2000).get("queue").isNull()).isTrue();
        assertThat(json.get(2000).get("other_queues").asInt()).isEqualTo(501);

        Cli status = run("status", "--queue", "Q-2400");
        assertThat(status.out() + status.err())
                .contains("(q-2400)", "2 waiting")
                .doesNotContain("seen no job");
    }

    @Test
    void theChooserSumsTheRestAndOpensOneThatOtherNamesHold() {
        try (TestWindow window = TestWindow.on(home, profile())) {
            window.awaitText("Whole table").clickOn("#queue-chooser");
            window.awaitText("501 other queues", "1,006 queued").type(KeyCode.Q).type(KeyCode.ENTER);

            TestWindow.patiently()
                    .until(() ->
                            "Q".equals(window.context().service().description().namedQueue()));
        }
    }
}
