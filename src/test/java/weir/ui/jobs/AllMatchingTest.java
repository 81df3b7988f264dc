package weir.ui.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.TestWindow.patiently;

import java.nio.file.Path;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.db.saved.Profile;
import weir.db.saved.SavedConnections;
import weir.jobs.JobFilter;
import weir.model.Dimension;
import weir.store.AppFolders;
import weir.testing.Hands;
import weir.testing.TestDatabase;
import weir.testing.TestWindow;
import weir.testing.WindowTest;
import weir.ui.kit.Navigation;

@WindowTest
class AllMatchingTest {
    @TempDir
    Path home;

    @Test
    void selectingAllOfASearchCancelsAllOfItAndNamesWhatWasNotFound() {
        try (TestDatabase database = TestDatabase.empty().withTasks(400, 700, 0).execute("""
                        UPDATE tasks SET payload = payload || '{"batch": "spring-mailing"}' WHERE id > 600""");
                TestWindow window =
                        TestWindow.on(home, Profile.of(database.owner()).withActions(true))) {
            window.push(KeyCode.CONTROL, KeyCode.K);
            window.interact(
                    () -> window.lookup("#search").queryTextInputControl().setText("spring-mailing ¶ autumn-mailing"));
            window.awaitText("List all jobs that match", "Not found: autumn-mailing.")
                    .push(KeyCode.UP)
                    .push(KeyCode.ENTER);
            window.awaitText("500 jobs", "1 not found, and left out of any action: autumn-mailing");
            TableView<?> table = window.lookup("#jobs-table").queryTableView();

            window.interact(() -> table.getSelectionModel().select(0));
            assertThat(window.get(() -> item(table, "Retry…").isDisable())).isTrue();

            window.interact(table::requestFocus).push(KeyCode.CONTROL, KeyCode.A);
            assertThat(window.text("#scope-part")).isEqualTo("Selection");
            window.interact(() -> item(table, "Cancel…").fire());
            window.awaitText(
                    "500 jobs will change; 1 job will be skipped", "spring-mailing", "not found: autumn-mailing");
            Hands.confirm(window, "Sent twice");
            window.type(KeyCode.DIGIT5, KeyCode.DIGIT0, KeyCode.DIGIT0, KeyCode.ENTER);
            window.awaitText("500 jobs changed");
            assertThat(database.count("SELECT count(*) FROM tasks WHERE status = 'cancelled'"))
                    .isEqualTo(500);
            assertThat(database.count("SELECT min(id) FROM tasks WHERE status = 'cancelled'"))
                    .isEqualTo(601);
        }
    }

    @Test
    void allMatchingWaitsForTheTenantToBeOneThatIsStored() {
        try (TestDatabase database = TestDatabase.empty().withTasks(400, 47, 0);
                TestWindow window =
                        TestWindow.on(home, Profile.of(database.owner()).withActions(true))) {
            window.clickOn("#tab-Jobs");
            window.awaitText("All matching")
                    .clickOn("#filter-Tenant")
                    .write("tenant-3x", 1)
                    .push(KeyCode.ENTER);
            window.awaitText("Did you mean").clickOn("#scope-whole");
            window.awaitText("The filter as typed is not in force");
            assertThat(window.lookup("#action-cancel").queryButton().isDisabled())
                    .isTrue();

            window.clickOn("#filter-Tenant")
                    .push(KeyCode.CONTROL, KeyCode.A)
                    .write("Tenant_3", 1)
                    .push(KeyCode.ENTER);
            patiently()
                    .untilAsserted(
                            () -> assertThat(window.text("#filter-Tenant")).contains("tenant-3"));
            window.awaitText("10 jobs listed").clickOn("#scope-whole").clickOn("#action-cancel");
            window.awaitText("jobs of tenant-3", "1 job will change");
        }
    }

    @Test
    void leavingTheSavedNamedQueueTurnsActionsOff() {
        try (TestDatabase database = TestDatabase.empty().withTasks(400, 47, 0)) {
            Profile saved = Profile.of(database.owner())
                    .named("prod")
                    .withNamedQueue("ocr")
                    .withActions(true);
            new SavedConnections(AppFolders.in(home)).save(saved);
            try (TestWindow window = TestWindow.on(home, saved)) {
                window.awaitText("Actions on").clickOn("#queue-chooser");
                window.awaitText("extract").clickOn("extract");
                window.awaitText("Read-only");
                assertThat(window.context().service().description().namedQueue())
                        .isEqualTo("extract");
            }
        }
    }

    @Test
    void selectingAllOfAFilteredListRecordsTheFilterAndTheAuditShowsTheOutcome() {
        try (TestDatabase database = TestDatabase.empty().withPipeline();
                TestWindow window =
                        TestWindow.on(home, Profile.of(database.owner()).withActions(true))) {
            database.execute("UPDATE parse_jobs SET state = 'queued', lease_expires = NULL");
            window.resize(1100, 700).awaitText("Actions on");
            Navigation navigation = window.context().navigation();
            window.interact(() -> navigation.showJobs(JobFilter.ALL.with(Dimension.TENANT, "tenant-1")));
            window.awaitText("2 jobs listed").push(KeyCode.CONTROL, KeyCode.A);
            window.awaitText("2 selected").clickOn("#action-cancel");
            window.awaitText("jobs of tenant-1, among the 2 listed", "2 jobs and 178 pages will change");
            Hands.confirm(window, "Sent twice");
            window.awaitText("Undo…").clickOn("#tab-Audit");

            window.awaitText("Sent twice", "1 action");
            assertThat(window.text(".audit-facts")).contains("jobs of tenant-1, among the 2 listed");
            assertThat(window.text("#audit-search")).contains("file name");
            assertThat(bottom(window, "#audit-outcome")).isLessThan(bottom(window, ".audit-facts .scroll-pane"));
        }
    }

    private static double bottom(TestWindow window, String selector) {
        Node node = window.lookup(selector).query();
        return window.get(() -> node.localToScene(node.getLayoutBounds()).getMaxY());
    }

    private static MenuItem item(TableView<?> table, String title) {
        List<MenuItem> items = table.getContextMenu().getItems();
        return items.stream()
                .filter(item -> title.equals(item.getText()))
                .findFirst()
                .orElseThrow();
    }
}
