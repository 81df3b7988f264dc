package weir.ui.health;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.Clipboard;
import javafx.util.Duration;
import javafx.util.Subscription;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.db.saved.Profile;
import weir.testing.TestDatabase;
import weir.testing.TestDatabase.Index;
import weir.testing.TestWindow;
import weir.testing.WindowTest;
import weir.ui.kit.QueueContext;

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

    @Test
    void examinesAgainByItselfButOnlyWhileShown() {
        try (TestWindow window = TestWindow.on(home, Profile.of(database.reader()))) {
            QueueContext context = window.context();
            HealthScreen screen = window.get(() -> new HealthScreen(context, Duration.millis(100)));
            Callable<String> summary = () ->
                    window.get(() -> screen.lookup(".health-summary") instanceof Label label ? label.getText() : "");
            Subscription shown = window.get(screen::shown);
            TestWindow.patiently().until(summary, text -> text.contains("notice"));
            database.execute("ALTER TABLE parse_jobs SET UNLOGGED");
            TestWindow.patiently().until(summary, text -> text.contains("critical"));

            window.interact(shown::unsubscribe);
            database.execute("ALTER TABLE parse_jobs SET LOGGED");

            TestWindow.patiently().during(2, TimeUnit.SECONDS).until(summary, text -> text.contains("critical"));
            shown = window.get(screen::shown);
            TestWindow.patiently().until(summary, text -> !text.contains("critical"));
            window.interact(shown::unsubscribe);
        }
    }

    private static Node card(TestWindow window, String title) {
        return window.lookup(title).<Node>query().getParent().getParent();
    }
}
