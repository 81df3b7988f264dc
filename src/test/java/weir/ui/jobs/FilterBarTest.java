package weir.ui.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.TestWindow.patiently;

import java.nio.file.Path;
import java.util.List;
import javafx.scene.control.TableColumn;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.db.saved.Profile;
import weir.testing.Slow;
import weir.testing.TestDatabase;
import weir.testing.TestWindow;
import weir.testing.WindowTest;

@Slow
@WindowTest
class FilterBarTest {
    @TempDir
    Path home;

    private static List<String> headings(TestWindow window) {
        return window.get(() -> window.lookup("#jobs-table").queryTableView().getVisibleLeafColumns().stream()
                .map(TableColumn::getText)
                .toList());
    }

    @Test
    void namesAreSuggestedMatchesAreCountedAndColumnsSuitTheFilter() {
        try (TestDatabase database = TestDatabase.empty().withTasks(1800, 60, 0);
                TestWindow window = TestWindow.on(home, Profile.of(database.reader()))) {
            window.resize(1100, 700).clickOn("#tab-Jobs");
            window.awaitText("1,860 jobs");

            window.clickOn("#filter-Kind").write("handw", 1);
            patiently().until(() -> window.text(".auto-complete-popup").contains("ocr.handwriting"));
            window.push(KeyCode.DOWN).push(KeyCode.ENTER);
            window.awaitText("310 jobs").clickOn("#filter-Done");
            window.awaitText("300 jobs");
            assertThat(headings(window))
                    .contains("Worker", "Finished", "Run time")
                    .doesNotContain("Kind", "Due", "Error");

            // Enter takes the text as typed, though a longer name is on offer.
            window.clickOn("#filter-Tenant").write("tenant-", 1);
            patiently().until(() -> window.text(".auto-complete-popup").contains("tenant-0"));
            window.write("12", 1).push(KeyCode.ENTER);
            window.awaitText("6 jobs listed");
            assertThat(window.text("#filter-Tenant")).contains("tenant-12");
        }
    }
}
