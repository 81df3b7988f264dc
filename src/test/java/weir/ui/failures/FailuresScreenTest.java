package weir.ui.failures;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.db.saved.Profile;
import weir.jobs.JobRow;
import weir.testing.Hands;
import weir.testing.TestDatabase;
import weir.testing.TestWindow;
import weir.testing.WindowTest;
import weir.ui.reading.LiveRow;

@WindowTest
class FailuresScreenTest {
    @Test
    void retryingAGroupChangesThatGroupAlone(@TempDir Path home) {
        try (TestDatabase database = TestDatabase.empty().withPipeline().execute("""
                        UPDATE parse_jobs SET attempt = 9 WHERE id = md5('job3')::uuid;
                        INSERT INTO parse_jobs (id, document_id, state, last_error)
                        SELECT gen_random_uuid(), md5('doc2')::uuid, 'failed', 'Store answered 503 to request ' || n FROM generate_series(1, 3) n;
                        UPDATE parse_jobs SET last_error = 'Gave up: the worker dies at every attempt' WHERE id = md5('job4')::uuid""");
                TestWindow window =
                        TestWindow.on(home, Profile.of(database.owner()).withActions(true))) {
            window.clickOn("#tab-Failures");
            window.awaitText("5 failed or partial jobs", "the worker dies first");
            Hands.awaitCells(window, "#failure-groups", "Store answered 503 to request …");
            window.push(KeyCode.DOWN);
            window.awaitText("a retry may kill another");
            window.push(KeyCode.DOWN);
            window.awaitText("This group, 3 jobs");
            Hands.awaitCells(window, "#failure-jobs", "Store answered 503 to request 2");
            TableView<LiveRow<JobRow>> latest = window.lookup("#failure-jobs").queryTableView();
            window.interact(() -> latest.getSelectionModel().selectFirst());
            database.execute(
                    "UPDATE parse_jobs SET state = 'queued' WHERE last_error = 'Store answered 503 to request 2'");
            window.awaitText("This group, 2 jobs");
            assertThat(window.get(() -> List.copyOf(latest.getItems())))
                    .filteredOn(line -> line.departed().get())
                    .extracting(line -> line.get().error())
                    .containsExactly("Store answered 503 to request 2");

            window.push(KeyCode.CONTROL, KeyCode.R);
            Hands.confirm(window, "back");
            window.awaitText("2 failed or partial jobs", "No job is in this group any more", "They have all moved on");
            assertThat(database.rows(
                            "SELECT DISTINCT state FROM parse_jobs WHERE last_error LIKE 'Store%' OR attempt = 0"))
                    .containsExactly(Map.of("state", "queued"));
        }
    }
}
