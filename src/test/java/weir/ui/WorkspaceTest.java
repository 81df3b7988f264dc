package weir.ui;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.TestWindow.patiently;

import java.nio.file.Path;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import javafx.scene.paint.Color;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.db.saved.Profile;
import weir.db.saved.SavedConnections;
import weir.store.AppFolders;
import weir.testing.TestDatabase;
import weir.testing.TestWindow;
import weir.testing.WindowTest;
import weir.ui.kit.CurrentProfile;

@WindowTest
class WorkspaceTest {
    @TempDir
    Path home;

    @Test
    void tabsOpenByMouseAndKeyboardAndEnablingActionsIsSaved() {
        try (TestDatabase database = TestDatabase.empty().withPipeline()) {
            Profile profile = Profile.of(database.reader()).named("parsing");
            SavedConnections saved = new SavedConnections(AppFolders.in(home));
            saved.save(profile);
            try (TestWindow window = TestWindow.on(home, profile)) {
                window.clickOn("#tab-Capacity");
                assertThat(selected(window, "Capacity")).isTrue();
                window.push(KeyCode.CONTROL, KeyCode.DIGIT1);
                assertThat(selected(window, "Overview")).isTrue();
                assertThat(selected(window, "Capacity")).isFalse();

                CurrentProfile current = window.context().profile();
                window.interact(() -> current.setActions(true));
                patiently().until(() -> saved.named("parsing").orElseThrow().actions());
            }
        }
    }

    @Test
    void aUrlThatSharesASavedNameDoesNotEnableActionsOnThatConnection() {
        try (TestDatabase database = TestDatabase.empty().withPipeline()) {
            Profile typed = Profile.of(database.reader());
            SavedConnections saved = new SavedConnections(AppFolders.in(home));
            saved.save(typed.withProduction(true));
            try (TestWindow window = TestWindow.on(home, typed)) {
                CurrentProfile current = window.context().profile();
                window.interact(() -> current.setActions(true));
            }
            assertThat(saved.all()).extracting(Profile::actions).containsExactly(false);
        }
    }

    @Test
    void theThemeAndTheHandoffTargetOutlastTheWindow() {
        try (TestDatabase database = TestDatabase.empty().withPipeline()) {
            Profile profile = Profile.of(database.reader());
            try (TestWindow window = TestWindow.on(home, profile)) {
                window.awaitText("Target 5m").clickOn("#target").clickOn("30s");
                window.clickOn("_View").clickOn("Dark");
            }
            try (TestWindow window = TestWindow.on(home, profile)) {
                window.awaitText("Target 30s");
                Region page = window.lookup(".window").query();
                Color paper = (Color) page.getBackground().getFills().getFirst().getFill();
                assertThat(paper.getBrightness()).isLessThan(0.2);
            }
        }
    }

    private static boolean selected(TestWindow window, String tab) {
        return window.get(
                () -> window.lookup("#tab-" + tab).<ToggleButton>query().isSelected());
    }
}
