package weir.ui.document;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.TestWindow.patiently;

import java.nio.file.Path;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.db.saved.Profile;
import weir.testing.TestDatabase;
import weir.testing.TestWindow;
import weir.testing.WindowTest;

@WindowTest
class OutlookWindowTest {
    @Test
    void aWaitingJobItsSummaryAndItsTenantSayWhereTheyStand(@TempDir Path home) {
        try (TestDatabase database = TestDatabase.empty().withTasks(600, 90, 0);
                TestWindow window = TestWindow.on(home, Profile.of(database.reader()))) {
            var navigation = window.context().navigation();
            window.interact(() -> navigation.showJob("690"));
            window.awaitText("29 ahead of it in ocr.", "tenant-43: 2 waiting.");
            assertThat(window.text("#document")).doesNotContain("Attempt");

            window.push(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.C);
            assertThat(window.get(() -> Clipboard.getSystemClipboard().getString()))
                    .contains("State: Queued\n29 ahead of it in ocr.");

            database.execute("UPDATE tasks SET status = 'succeeded' WHERE id = 690");
            patiently().untilAsserted(() -> assertThat(window.text("#document")).doesNotContain("ahead of it"));

            window.clickOn("tenant-43");
            patiently()
                    .untilAsserted(
                            () -> assertThat(window.text("#list-outlook")).startsWith("tenant-43: 1 waiting."));
        }
    }
}
