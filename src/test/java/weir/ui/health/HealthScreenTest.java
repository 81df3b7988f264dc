package weir.ui.health;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import javafx.scene.Node;
import javafx.scene.input.Clipboard;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.connect.Profile;
import weir.testing.TestDatabase;
import weir.testing.TestDatabase.Index;
import weir.testing.TestWindow;
import weir.testing.WindowTest;

@WindowTest
class HealthScreenTest {
    private static final String MISSING = "No index finds the queued jobs of public.parse_jobs";

    @TempDir
    Path home;

    @AutoClose
    final TestDatabase database = TestDatabase.empty().withParseJobs(10_000, 100, Index.NONE);

    @Test
    void theCopiedStatementMendsTheFinding() {
        try (TestWindow window = TestWindow.on(home, Profile.of(database.reader()))) {
            window.clickOn("#tab-Health");
            window.awaitText(MISSING, "10,160");
            assertThat(window.text("#check-vacuum_horizon")).doesNotContain("passed");
            assertThat(window.text("#check-locks")).contains("passed");

            window.clickOn(window.from(card(window, MISSING)).lookup(".button").<Node>query());
            database.execute(window.get(() -> Clipboard.getSystemClipboard().getString()));
            window.clickOn("Check again");

            TestWindow.patiently()
                    .untilAsserted(
                            () -> assertThat(window.text("#check-claim_index")).contains("passed"));
            assertThat(window.text()).doesNotContain(MISSING);
        }
    }

    @Test
    void keepsTheLastResultsAndSaysThatTheyAreOld() {
        try (TestWindow window = TestWindow.on(home, Profile.of(database.reader()))) {
            window.clickOn("#tab-Health");
            window.awaitText(MISSING);
            database.execute("DROP TABLE parse_jobs");

            window.clickOn("Check again");

            window.awaitText("These results are out of date", MISSING);
        }
    }

    private static Node card(TestWindow window, String title) {
        return window.lookup(title).<Node>query().getParent().getParent();
    }
}
