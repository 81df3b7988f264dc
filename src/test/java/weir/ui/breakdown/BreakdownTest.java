package weir.ui.breakdown;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.TestWindow.patiently;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import javafx.scene.control.TableView;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import weir.db.saved.Profile;
import weir.history.Details;
import weir.model.BreakdownRow;
import weir.testing.Cli;
import weir.testing.Slow;
import weir.testing.TestDatabase;
import weir.testing.TestWindow;
import weir.testing.WindowTest;
import weir.ui.export.FileSaver;
import weir.ui.kit.QueueContext;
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

    @Test
    @Slow
    void aDraggedRangeIsBrokenDownAndReportedAfterItsFailureIsGone() throws Exception {
        try (TestWindow window = TestWindow.on(home, Profile.of(database.reader()))) {
            window.awaitText("3 backing off", "Waiting time");
            QueueContext context = window.context();
            patiently().until(() -> recorded(context).seconds() > 0);
            database.execute("""
                    UPDATE tasks SET status = 'running', attempts = 1, worker = 'ocr-1', started_at = now() - interval '90 s' WHERE id = 12;
                    UPDATE tasks SET status = 'dead', attempts = 1, worker = 'ocr-1', started_at = now() - interval '2 s',
                        finished_at = now(), last_error = 'No font 7 in the file' WHERE id = (SELECT max(id) FROM tasks)""");
            patiently().until(() -> recorded(context).whole().moves().failed() == 1);
            database.execute("DELETE FROM tasks WHERE status = 'dead'");

            window.clickOn("#tab-Breakdown").clickOn("#by-worker");
            patiently().until(() -> names(window).equals(List.of("ocr-1")));
            window.awaitText("Held for", "Last seen").clickOn("ocr-1");
            window.awaitText("1 × No font # in the file", "1 attempt");
            assertThat(window.text("#place-holds")).containsPattern("[12]m.* job 12");

            window.clickOn("#tab-Overview").drag("#flow .plot-area").dropBy(400, 0);
            FileSaver.Chooser chooser = _ -> home.resolve("incident.html");
            window.interact(() -> window.stage().getScene().getProperties().put(FileSaver.Chooser.class, chooser));
            window.awaitText("Break it down").clickOn("#incident-report");
            window.awaitText("Saved");
            assertThat(home.resolve("incident.html")).content().contains("No font # in the file", "acme");

            window.clickOn("#range-breakdown").clickOn("#by-tenant");
            patiently().until(() -> names(window).contains("acme"));
            window.awaitText("Peaks and mean rates").clickOn("acme");
            window.awaitText("1 × No font # in the file").clickOn("#open-place");
            window.awaitText("29 waiting");
        }
    }

    private static Details recorded(QueueContext context) {
        Instant now = Instant.now();
        return context.history().details(now.minusSeconds(600), now).sum();
    }
}
