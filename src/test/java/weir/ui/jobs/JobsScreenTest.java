package weir.ui.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.TestWindow.patiently;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.db.saved.Profile;
import weir.jobs.JobFilter;
import weir.jobs.JobRow;
import weir.model.Dimension;
import weir.model.JobState;
import weir.testing.Hands;
import weir.testing.TestDatabase;
import weir.testing.TestWindow;
import weir.testing.WindowTest;
import weir.ui.kit.QueueContext;
import weir.ui.reading.LiveRow;

@WindowTest
class JobsScreenTest {
    @TempDir
    Path home;

    private static TableView<LiveRow<JobRow>> list(TestWindow window, JobFilter filter) {
        QueueContext context = window.context();
        window.interact(() -> context.navigation().showJobs(filter));
        TableView<LiveRow<JobRow>> table = window.lookup("#jobs-table").queryTableView();
        patiently().until(() -> window.get(() -> !table.getItems().isEmpty()));
        return table;
    }

    private static List<String> keys(TestWindow window, TableView<LiveRow<JobRow>> table) {
        return window.get(
                () -> table.getItems().stream().map(line -> line.get().key()).toList());
    }

    private static String top(TableView<LiveRow<JobRow>> table) {
        VirtualFlow<?> flow = (VirtualFlow<?>) table.lookup(".virtual-flow");
        return table.getItems().get(flow.getFirstVisibleCell().getIndex()).get().key();
    }

    /** Scrolls to one end of what is loaded, and checks that the rows that then come leave the view where it was. */
    private static void scrollUntil(TestWindow window, TableView<LiveRow<JobRow>> table, boolean down, String key) {
        while (!keys(window, table).contains(key)) {
            List<String> before = keys(window, table);
            String top = window.get(() -> {
                table.scrollTo(down ? table.getItems().size() - 40 : 5);
                table.layout();
                return top(table);
            });
            patiently()
                    .pollInterval(Duration.ofMillis(10))
                    .until(() -> !keys(window, table).equals(before));
            assertThat(window.get(() -> top(table))).isEqualTo(top);
            assertThat(keys(window, table)).doesNotHaveDuplicates().hasSizeLessThanOrEqualTo(RowWindow.MAX_ROWS);
        }
    }

    @Test
    void scrollingKeepsMemoryBoundedAndTheSelection() {
        try (TestDatabase database = TestDatabase.empty().execute("""
                        CREATE TABLE parse_jobs (id int PRIMARY KEY, document_id int, state text, attempt int,
                                                 lease_expires timestamptz, enqueued_at timestamptz);
                        CREATE INDEX ON parse_jobs (state, enqueued_at);
                        INSERT INTO parse_jobs SELECT n, n, 'done', 1, NULL, now() - interval '1 s' * n FROM generate_series(1, 4000) n""");
                TestWindow window = TestWindow.on(home, Profile.of(database.reader()))) {
            TableView<LiveRow<JobRow>> table = list(window, JobFilter.ALL);
            window.interact(() -> table.getSelectionModel().selectIndices(2, 3));
            scrollUntil(window, table, true, "2500");
            assertThat(keys(window, table)).doesNotContain("3");
            assertThat(window.text("#scope-part")).isEqualTo("2 selected");
            scrollUntil(window, table, false, "1");
            assertThat(window.get(() -> List.copyOf(table.getSelectionModel().getSelectedIndices())))
                    .containsExactly(2, 3);

            window.push(KeyCode.END);
            patiently().until(() -> keys(window, table).contains("4000"));
            assertThat(window.get(() ->
                            table.getSelectionModel().getSelectedItem().get().key()))
                    .isEqualTo("4000");
            assertThat(window.text("#scope-part")).isEqualTo("1 selected");
        }
    }

    @Test
    void aRefreshChangesRowsInPlace() {
        try (TestDatabase database = TestDatabase.empty().withParseJobs(10, 150, TestDatabase.Index.COMPOSITE);
                TestWindow window = TestWindow.on(home, Profile.of(database.reader()))) {
            TableView<LiveRow<JobRow>> table = list(window, JobFilter.ALL.withStates(JobState.QUEUED));
            window.interact(() -> {
                table.scrollTo(70);
                table.getSelectionModel().select(75);
            });
            List<String> before = keys(window, table);
            database.execute("""
                    UPDATE parse_jobs SET state = 'mislaid' WHERE id = '%s';
                    INSERT INTO parse_jobs (id, document_id, state) VALUES (gen_random_uuid(), gen_random_uuid(), 'queued')""".formatted(before.get(75)));
            window.awaitText("Show new jobs");
            Hands.awaitCells(window, "#jobs-table", "Other: mislaid");
            assertThat(keys(window, table)).isEqualTo(before);
            assertThat(window.get(() -> top(table))).isEqualTo(before.get(70));
            assertThat(window.get(() -> table.getSelectionModel()
                            .getSelectedItem()
                            .departed()
                            .get()))
                    .isTrue();
        }
    }

    @Test
    void typedFiltersAreForgivingAndSortingIsTheDatabases() {
        try (TestDatabase database = TestDatabase.empty().withPipeline();
                TestWindow window = TestWindow.on(home, Profile.of(database.reader()))) {
            TableView<LiveRow<JobRow>> table = list(window, JobFilter.ALL);
            window.clickOn("#filter-Tenant").write("TENANT-1 ", 1).push(KeyCode.ENTER);
            window.awaitText("2 jobs");
            window.clickOn("#filter-Since").write("1/2/2027", 1).push(KeyCode.ENTER);
            window.awaitText("could be 2027-02-01 or 2027-01-02");
            window.push(KeyCode.CONTROL, KeyCode.A).write("2d", 1).push(KeyCode.ENTER);
            patiently()
                    .untilAsserted(() -> assertThat(Hands.cells(window, "#jobs-table"))
                            .contains("invoice-1.pdf")
                            .doesNotContain("invoice-4.pdf"));
            window.clickOn("#filter-Done");
            window.awaitText("No job matches");
            window.clickOn("Clear filters");
            window.awaitText("6 jobs").clickOn("File");
            patiently()
                    .untilAsserted(() -> assertThat(window.get(() -> table.getItems().stream()
                                    .map(line -> line.get().title())
                                    .toList()))
                            .hasSize(6)
                            .isSorted());
        }
    }

    @Test
    void theListFollowsAMigrationAndKeepsItsFilterAndSort() {
        try (TestDatabase database = TestDatabase.empty().withPipeline();
                TestWindow window = TestWindow.on(home, Profile.of(database.reader()))) {
            TableView<LiveRow<JobRow>> table = list(window, JobFilter.ALL.with(Dimension.TENANT, "tenant-1"));
            Callable<List<String>> headings = () -> window.get(
                    () -> table.getColumns().stream().map(TableColumn::getText).toList());
            window.awaitText("2 jobs listed").clickOn("File");
            patiently()
                    .until(() -> window.get(() -> table.getItems().size() == 2
                            && table.getItems().getFirst().get().title().equals("invoice-1.pdf")));
            patiently().until(headings, titles -> titles.contains("Error"));

            database.execute(
                    "ALTER TABLE parse_jobs DROP COLUMN last_error; ALTER TABLE parse_pages DROP COLUMN last_error");

            patiently().until(headings, titles -> !titles.contains("Error"));
            window.awaitText("2 jobs listed");
            assertThat(window.lookup("#filter-Error").query().isVisible()).isFalse();
            assertThat(window.get(() -> table.getSortOrder().getFirst().getText()))
                    .isEqualTo("File");
            assertThat(window.text()).doesNotContain("as last read");
        }
    }
}
