package weir.ui;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.TestWindow.patiently;

import java.nio.file.Path;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.connect.Home;
import weir.connect.Profile;
import weir.connect.SavedConnections;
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
            SavedConnections saved = new SavedConnections(Home.in(home));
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

    private static boolean selected(TestWindow window, String tab) {
        return window.get(
                () -> window.lookup("#tab-" + tab).<ToggleButton>query().isSelected());
    }
}
