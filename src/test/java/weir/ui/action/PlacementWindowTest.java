package weir.ui.action;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.TestWindow.patiently;

import java.nio.file.Path;
import javafx.scene.control.ComboBox;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.action.Operator;
import weir.db.saved.Profile;
import weir.testing.Presets;
import weir.testing.Slow;
import weir.testing.TestDatabase;
import weir.testing.TestWindow;
import weir.testing.WindowTest;
import weir.ui.kit.Navigation;

@Slow
@WindowTest
class PlacementWindowTest {
    @TempDir
    Path home;

    @Test
    void aJobIsHeldThenHurriedAndFollowedToItsEnd() {
        try (TestDatabase database = TestDatabase.empty().withTasks(200, 30, 6);
                TestWindow window =
                        TestWindow.on(home, Profile.of(database.owner()).withActions(true))) {
            Navigation navigation = window.context().navigation();
            window.interact(() -> navigation.showJob("236"));
            window.awaitText("Run next", "Hold");

            press(window, "#document #action-hold");
            window.awaitText("queued → held");
            window.interact(() ->
                    window.lookup("#action-hold-for").<ComboBox<String>>query().setValue("1 day"));
            window.type(KeyCode.X);
            confirm(window);
            patiently()
                    .until(() -> database.count(
                                    "SELECT count(*) FROM tasks WHERE id = 236 AND run_at - now() BETWEEN '23 hours' AND '25 hours'")
                            == 1);

            window.awaitText("1 job changed");
            press(window, "#document #action-promote");
            window.awaitText("Run 1 job next", "It goes ahead of 9 waiting jobs.");
            window.type(KeyCode.X);
            confirm(window);
            patiently()
                    .until(() -> database.count("SELECT count(*) FROM tasks WHERE id = 236 AND run_at < now()") == 1);
            database.execute("UPDATE tasks SET status = 'succeeded', attempts = 1 WHERE id = 236");

            window.awaitText("Workers have picked up 1 of 1 job: 1 succeeded.");
            window.clickOn("#tab-Audit");
            patiently().until(() -> window.text("#follow-up").contains("1 succeeded"));
        }
    }

    @Test
    void aQueueIsPausedFromTheHeader() {
        try (TestDatabase database = Presets.load("pg-boss");
                TestWindow window =
                        TestWindow.on(home, Profile.of(database.owner()).withActions(true))) {
            MenuButton menu = patiently()
                    .ignoreExceptions()
                    .until(
                            () -> window.get(() -> window.lookup("#pause-menu").<MenuButton>query()),
                            MenuButton::isVisible);
            assertThat(window.get(() ->
                            menu.getItems().stream().map(MenuItem::getText).toList()))
                    .containsExactly("Resume paused…", "Pause emails…", "Pause reports/100%…");

            window.interact(() -> menu.getItems().get(1).fire());
            window.awaitText("Pause the queue \"emails\"", "running → paused");
            window.type(KeyCode.X);
            confirm(window);

            window.awaitText("1 queue changed");
            assertThat(Operator.text(database, "SELECT name FROM pgboss.queue WHERE paused_on IS NULL"))
                    .isEqualTo("reports/100%");
            patiently()
                    .until(() -> window.get(() -> menu.getItems().getFirst().getText())
                            .equals("Resume emails…"));
        }
    }

    private static void confirm(TestWindow window) {
        press(window, "#action-confirm");
    }

    private static void press(TestWindow window, String button) {
        patiently()
                .until(() ->
                        window.get(() -> !window.lookup(button).queryButton().isDisabled()));
        window.interact(() -> window.lookup(button).queryButton().fire());
    }
}
