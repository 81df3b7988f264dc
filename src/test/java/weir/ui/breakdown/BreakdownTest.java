package weir.ui.breakdown;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.TestWindow.patiently;

import java.nio.file.Path;
import java.util.List;
import javafx.scene.control.TableView;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import weir.db.saved.Profile;
import weir.model.BreakdownRow;
import weir.testing.Cli;
import weir.testing.TestDatabase;
import weir.testing.TestWindow;
import weir.testing.WindowTest;
import weir.ui.reading.LiveRow;

@WindowTest
class BreakdownTest {
    @AutoClose
    private final TestDatabase database =
            TestDatabase.empty().withTasks(0, 60, 9).execute("""
            INSERT INTO tasks (queue, kind, tenant) SELECT 'ocr', 'ocr.print', 'acme' FROM generate_series(1, 30);
            UPDATE tasks SET attempts = 2 WHERE queue = 'webhooks' AND run_at > now()""");

    @TempDir
    Path home;

    private static List<String> names(TestWindow window) {
        return window.get(() ->
                table(window).getItems().stream().map(row -> row.get().name()).toList());
    }

    private static TableView<LiveRow<BreakdownRow>> table(TestWindow window) {
        return window.lookup("#breakdown").query();
    }

    @Test
    void topGivesEachPlaceItsNumbersAndNullForWhatIsUnknown() {
        String url = TestDatabase.url(database.reader());
        JsonNode top = Cli.run(home, "top", url, "--by", "queue", "--for", "1s", "--json")
                .json();

        assertThat(top.get("by").asString()).isEqualTo("queue");
        assertThat(top.get("rows")
                        .valueStream()
                        .map(row -> row.get("name").asString() + " " + row.get("backlog") + " " + row.get("backing_off")
                                + " " + row.get("failed_share") + " " + row.get("run_p50_s")))
                .containsExactlyInAnyOrder("ocr 50 0 null null", "extract 20 0 null null", "webhooks 20 3 null null");
        database.execute("ALTER TABLE tasks DROP worker");
        assertThat(Cli.run(home, "top", url, "--by", "worker").err())
                .contains("no column for \"worker\"", "--by queue or kind or tenant");
    }

    @Test
    void theSelectedRowKeepsItsLineAndAFindingLeadsToItsPlace() {
        try (TestWindow window = TestWindow.on(home, Profile.of(database.reader()))) {
            window.awaitText("3 backing off").clickOn("#tab-Breakdown");
            patiently().until(() -> names(window).equals(List.of("ocr", "extract", "webhooks")));
            window.clickOn("extract");
            database.execute(
                    "INSERT INTO tasks (queue, kind, tenant) SELECT q, 'k', 't' FROM unnest('{webhooks,new}'::text[]) q, generate_series(1, 100)");
            patiently().until(() -> names(window).equals(List.of("webhooks", "extract", "new", "ocr")));
            assertThat(window.get(() -> table(window).getSelectionModel().getSelectedIndex()))
                    .isEqualTo(1);

            window.clickOn("Name");
            patiently().until(() -> names(window).equals(List.of("extract", "new", "ocr", "webhooks")));
            assertThat(window.get(() -> table(window).getSelectionModel().getSelectedIndex()))
                    .isZero();

            window.clickOn("#narrow-to-place");
            patiently()
                    .until(() -> "extract".equals(window.context().description().namedQueue()));
            patiently().until(() -> names(window).equals(List.of("extract.fields", "extract.tables")));
            patiently()
                    .untilAsserted(
                            () -> assertThat(window.text("#verdict-line")).contains("STALLED", "extract"));
            window.clickOn("#verdict-line-findings");
            window.awaitText("Show in the Breakdown");
        }
    }
}
