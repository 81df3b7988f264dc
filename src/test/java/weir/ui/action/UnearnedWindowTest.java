package weir.ui.action;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.db.saved.Profile;
import weir.service.OpenRequest;
import weir.testing.TestDatabase;
import weir.testing.TestWindow;
import weir.testing.WindowTest;

@WindowTest
class UnearnedWindowTest {
    @Test
    void aTableWithOpenQuestionsIsReadOnlyUntilTheWizardHasTheAnswers(@TempDir Path home) {
        try (TestDatabase database = TestDatabase.empty().execute(TestDatabase.fixture("misread"));
                TestWindow window = TestWindow.open(
                        home,
                        new OpenRequest.Connection(Profile.of(database.owner())
                                .withQueue("two_failures.jobs", null)
                                .withActions(true)))) {
            window.awaitText("Read-only", "Queued");
            press(window, "#actions-switch");
            window.awaitText("Do workers look in this table", "is final?");

            press(window, ".notice .button", "Edit the mapping…");
            window.awaitText("Only failed");
            press(window, ".question .button", "Only failed");
            TestWindow.patiently().until(() -> !window.text(".questions").contains("is final?"));
            CheckBox actions = window.lookup("#enable-actions").query();
            assertThat(window.get(actions::isDisabled)).isTrue();
            press(window, ".question .button", "They look in the table");
            TestWindow.patiently().until(() -> !window.get(actions::isDisabled));
            window.interact(actions::fire);
            press(window, "#save-mapping");

            window.awaitText("Actions on");
        }
    }

    private static void press(TestWindow window, String selector) {
        window.interact(() -> window.lookup(selector).queryButton().fire());
    }

    private static void press(TestWindow window, String selector, String text) {
        window.interact(() -> window.lookup(selector)
                .<Button>match(button -> text.equals(button.getText()))
                .queryButton()
                .fire());
    }
}
