package weir.ui;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.TestWindow.patiently;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.PasswordField;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.db.saved.Profile;
import weir.db.saved.SavedConnections;
import weir.jobs.JobFilter;
import weir.jobs.link.WeirLink;
import weir.model.Dimension;
import weir.model.JobState;
import weir.service.OpenRequest;
import weir.store.AppFolders;
import weir.testing.Hands;
import weir.testing.Slow;
import weir.testing.TestDatabase;
import weir.testing.TestWindow;
import weir.testing.WindowTest;
import weir.ui.export.FileSaver;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

@Slow
@WindowTest
class SupportWindowTest {
    @AutoClose
    private final TestDatabase database =
            TestDatabase.empty().withTasks(120, 60, 0).execute("""
            UPDATE tasks SET status = 'dead', last_error = 'No pages' WHERE id <= 12;
            UPDATE tasks SET status = 'dead', last_error = 'File is ' || id || ' MB' WHERE id BETWEEN 13 AND 18;
            UPDATE tasks SET status = 'dead', last_error = 'Encrypted' WHERE id = 19""");

    @TempDir
    Path home;

    private TestWindow open() {
        return TestWindow.on(home, Profile.of(database.owner()).withActions(true))
                .resize(1100, 700);
    }

    @Test
    void twoFailureGroupsAreRetriedAtOnceAndTheAuditExportsThatByDate() throws IOException {
        try (TestWindow window = open()) {
            window.clickOn("#tab-Failures");
            window.awaitText("This group, 12 jobs").push(KeyCode.SHIFT, KeyCode.DOWN);
            window.awaitText("2 groups, 18 jobs").push(KeyCode.CONTROL, KeyCode.R);
            Hands.confirm(window, "=mended");
            window.awaitText("1 failed job,");
            assertThat(database.rows("SELECT id FROM tasks WHERE status = 'dead'"))
                    .containsExactly(Map.of("id", 19L));

            window.clickOn("#tab-Audit");
            window.awaitText("1 action from", "with the database login")
                    .clickOn("#filter-Until")
                    .write("1h", 1)
                    .push(KeyCode.ENTER);
            window.awaitText("None began in this period").clickOn("Clear the search");
            window.clickOn("#filter-Since").write("1h", 1).push(KeyCode.ENTER);
            Path file = home.resolve("audit.csv");
            window.interact(
                    () -> window.stage().getScene().getProperties().put(FileSaver.Chooser.class, (FileSaver.Chooser)
                            _ -> file));
            window.awaitText("1 action from").clickOn("Export…");
            window.awaitText("Saved");
            assertThat(Files.readAllLines(file))
                    .hasSize(2)
                    .last()
                    .asString()
                    .contains(",retry,", "'=mended", ",finished,18,18,");
        }
    }

    @Test
    void aKindNarrowsTheScreensOnTheSameWatchAndAFindingLeadsToAllItsJobs() {
        try (TestWindow window = open()) {
            QueueContext context = window.context();
            window.awaitText("Waiting time").clickOn("#queue-chooser").clickOn("#narrow-by-kind");
            window.awaitText("All kinds", "ocr.handwriting").clickOn("ocr.handwriting");
            patiently().until(() -> window.text("#tile-WAITING").equals("Waiting\n10"));
            window.clickOn("#tab-Failures");
            window.awaitText("Only kind ocr.handwriting", "3 failed jobs").clickOn("#tab-Jobs");
            window.awaitText("30 jobs listed").clickOn("#tab-Capacity");
            window.awaitText("This screen is of all kinds.", "STALLED").clickOn("#verdict-line-findings");
            window.awaitText("Show the charts").clickOn("Show its jobs");

            window.awaitText("60 jobs listed");
            assertThat(window.text()).doesNotContain("Only kind");
            assertThat(window.context()).isSameAs(context);
        }
    }

    @Test
    void aLinkOpensInTheReadersOwnConnectionAndNeverAtItsAddress() {
        String link;
        try (TestWindow sender = open()) {
            QueueContext context = sender.context();
            sender.interact(() -> context.navigation()
                    .showJobs(JobFilter.ALL.withStates(JobState.FAILED).with(Dimension.QUEUE, "ocr")));
            sender.awaitText("6 jobs listed").push(KeyCode.CONTROL, KeyCode.L);
            sender.awaitText("Link copied");
            link = sender.get(() -> Clipboard.getSystemClipboard().getString());
        }
        Path colleague = home.resolve("colleague");
        try (TestWindow reader = TestWindow.open(colleague, new OpenRequest.Link(WeirLink.parse(link)))) {
            reader.awaitText("Save a connection to that database");
            assertThat(reader.stage().getTitle()).isEqualTo("Weir");

            new SavedConnections(AppFolders.in(colleague))
                    .add(Profile.of(database.owner()).named("prod").withNamedQueue("extract"));
            reader.push(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.O);
            reader.awaitText("prod, on").clickOn("Open there");
            reader.awaitText("Password for prod");
            reader.interact(() -> reader.lookup("#password")
                    .<PasswordField>query()
                    .setText(database.owner().password()));
            reader.clickOn("Connect");
            reader.awaitText("6 jobs listed", "Whole table", "Read-only");

            String toJob = reader.context().service().links().toJob("19");
            reader.interact(() -> Nodes.copy(toJob))
                    .push(KeyCode.CONTROL, KeyCode.K)
                    .push(KeyCode.CONTROL, KeyCode.V);
            reader.awaitText("prod, on").clickOn("Open there");
            reader.awaitText("Encrypted", "scan-19.pdf");
        }
    }

    @Test
    void troubleThatBeginsWhileTheWindowIsMinimisedShowsOnTheDesktop() {
        database.execute("UPDATE tasks SET run_at = run_at + interval '1 day' WHERE status = 'pending'");
        try (TestWindow window = open()) {
            window.interact(() -> window.stage().setIconified(true));
            database.execute("UPDATE tasks SET run_at = run_at - interval '1 day' WHERE status = 'pending'");
            patiently().until(() -> window.text(".desktop-words").contains(": STALLED"));

            Node notification = window.lookup(".desktop-verdict").query();
            window.interact(() -> notification.getOnMouseClicked().handle(null));
            assertThat(window.get(window.stage()::isIconified)).isFalse();
        }
    }

    @Test
    void aSmallWindowKeepsItsButtonsStillItsGroupsInViewAndItsWordsPlain() {
        database.execute(
                "ALTER TABLE tasks DROP CONSTRAINT tasks_status_check; UPDATE tasks SET status = '🔥' WHERE id = 180");
        try (TestWindow window = open()) {
            QueueContext context = window.context();
            window.clickOn("#tab-Jobs");
            Hands.awaitCells(window, "#jobs-table", "Other: [fire]", "none yet");
            Node button = window.lookup("#action-cancel").query();
            double before = window.get(() -> button.localToScene(0, 0).getY());
            window.interact(() -> context.notices().success("Saved", "a file"));
            window.awaitText("a file");
            assertThat(window.get(() -> button.localToScene(0, 0).getY())).isEqualTo(before);
            assertThat(bounds(window, ".notice").getMaxY()).isLessThan(before);

            window.clickOn("#tab-Failures");
            window.awaitText("This group");
            Hands.awaitCells(window, "#failure-groups", "File is … MB");
            assertThat(bounds(window, "#failure-groups").getHeight()).isGreaterThan(8 * 28);

            window.clickOn("#tab-Health");
            window.awaitText("Crash safety");
            assertThat(bounds(window, ".check-cards").getWidth()).isGreaterThan(1000);
        }
    }

    private static Bounds bounds(TestWindow window, String selector) {
        return window.get(() -> {
            Node node = window.lookup(selector).query();
            return node.localToScene(node.getLayoutBounds());
        });
    }
}
