package weir.ui.document;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.action.Operator;
import weir.db.saved.Profile;
import weir.testing.TestDatabase;
import weir.testing.TestWindow;
import weir.testing.WindowTest;
import weir.ui.kit.Navigation;

@WindowTest
class RevealTest {
    @TempDir
    Path home;

    @Test
    void revealsOneSecretAndKeepsItFromTheSummary() {
        try (TestDatabase database = TestDatabase.empty()
                        .withPipeline()
                        .execute("UPDATE parse_jobs SET last_error = 'Refused token=hush-one api_key=hush-two'");
                TestWindow window = TestWindow.on(home, Profile.of(database.owner()))) {
            String job = Operator.id(database, "job4");
            Navigation navigation = window.context().navigation();
            window.interact(() -> navigation.showJob(job));
            window.awaitText("Refused token=*** api_key=***");
            assertThat(window.text()).doesNotContain("hush");
            MenuButton reveal = window.lookup("#job-errors .reveal").query();
            assertThat(reveal.getItems()).extracting(MenuItem::getText).containsExactly("token", "api_key");

            window.interact(() -> reveal.getItems().getFirst().fire());
            window.awaitText("token=hush-one api_key=***");
            window.interact(() -> reveal.getItems().getLast().fire());
            window.awaitText("token=*** api_key=hush-two");

            window.push(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.C);
            assertThat(window.get(() -> Clipboard.getSystemClipboard().getString()))
                    .contains("Error: Refused token=*** api_key=***");

            window.clickOn("Hide");
            window.awaitText("Refused token=*** api_key=***");
        }
    }
}
